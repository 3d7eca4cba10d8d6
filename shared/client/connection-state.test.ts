import { expect, test } from 'vitest';
import { nextState } from './connection-state';

const REASON = { code: 'no', en: 'No.', zh: '不行。' };

/** Input n happens at time n. */
const after = (inputs) =>
  inputs.split(' ').reduce((state, kind, index) => nextState(state, { kind, since: index + 1, reason: REASON }), {
    phase: 'calling',
    since: 0,
  });

test.each([
  ['answered', { phase: 'calling', since: 0 }],
  ['dropped', { phase: 'calling', since: 0 }],
  ['admitted', { phase: 'connected' }],
  ['restored', { phase: 'resuming', since: 0, refusal: null }],
  ['admitted fell-silent', { phase: 'silent', since: 2 }],
  ['admitted fell-silent answered', { phase: 'connected' }],
  ['admitted fell-silent dropped dropped', { phase: 'resuming', since: 2, refusal: null }],
  ['admitted dropped answered', { phase: 'resuming', since: 2, refusal: null }],
  ['admitted dropped deferred', { phase: 'resuming', since: 2, refusal: REASON }],
  ['admitted dropped deferred admitted', { phase: 'connected' }],
  ['refused admitted closed', { phase: 'refused', reason: REASON }],
  ['closed admitted', { phase: 'closed' }],
])('%s leads to %j', (inputs, state) => {
  expect(after(inputs)).toEqual(state);
});
