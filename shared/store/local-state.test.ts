import { expect, test } from 'vitest';
import { transition } from './local-state';

test.each([
  ['guest', 'adjourn', { status: 'adjourned' }],
  ['guest', 'adjourn resume', { status: 'open', unmet: true }],
  ['host', 'resume meet', { status: 'open' }],
  ['computer', 'adjourn resume', { status: 'open' }],
  ['guest', 'leave', { status: 'closed', ended: 'leave' }],
  ['host', 'leave', { status: 'closed' }],
  ['guest', 'claim leave', { status: 'closed', ended: 'claim' }],
  ['guest', 'claim hear-verdict', { status: 'open' }],
  ['hall-player', 'leave reopen hear-verdict', { status: 'open', ended: 'leave' }],
  ['guest', 'leave rejoin', { status: 'open' }],
])('for a %s, %s gives %j', (role, changes, state) => {
  expect(changes.split(' ').reduce(transition, { role, status: 'open' })).toEqual({ role, ...state });
});
