import { expect, test } from 'vitest';
import { arranged } from '../../../../tests/support/gomoku-positions';
import { listed } from '../board';
import { checkAnswer } from './answer-check';

const FOUR = arranged('g8 h8 i8 j8', 'f8 g9 h7 i9');
const RACE = arranged('g8 h8 i8', 'g12 h12 i12');
const THREATENED = arranged('a1 c1 o1', 'g8 h8 i8');

test.for([
  ['the only win', FOUR, 'k8', { kind: 'sound', goal: 'win', others: [], isComplete: true }],
  ['one of two wins', RACE, 'j8 k8 f8', { kind: 'sound', goal: 'win', others: ['f8'], isComplete: true }],
  ['a win that is not played out', RACE, 'j8', { kind: 'sound', isComplete: false }],
  ['one of two defences', THREATENED, 'f8', { kind: 'sound', goal: 'defend', others: ['j8'] }],
  ['a move that lets the win go', FOUR, 'a1', { kind: 'unsound', move: 'a1', reason: 'escapes', refutation: ['k8'] }],
  ['a defence that fails', THREATENED, 'e8', { kind: 'unsound', move: 'e8', reason: 'loses' }],
  ['a later move that fails', RACE, 'j8 k8 a1', { kind: 'unsound', move: 'a1' }],
  [
    'a five that only a poor reply allowed',
    arranged('g8 h8', 'g9 h9'),
    'i8 a1 j8 a3 k8',
    { kind: 'unsound', move: 'i8' },
  ],
  ['a forbidden point', arranged('g8 h8 i9 i10', 'a1 c1 e1 g1', 'renju'), 'i8', { kind: 'unsound', reason: 'illegal' }],
])('an answer that is %s', ([, position, answer, expected]) => {
  expect(checkAnswer(position, listed(answer))).toMatchObject(expected);
});
