import fc from 'fast-check';
import { expect, test } from 'vitest';
import { open } from '../../../../tests/support/records';
import { anyEdits, applyEdit, nodesOf, snapshot } from '../../../../tests/support/trees';
import { nameRule } from '../records/projection';
import { sgfChunks } from '../records/sgf-write';
import { addGame, buffersOf, emptyCollection, emptyInfo, infoOf, treeAt } from './collection';
import { annotationOf } from './details';
import { TreeEditor } from './editor';
import { childrenOf, hasNode, lineTo, mainLine, moveOf } from './walk';

const RUNS = { seed: 15, numRuns: 100 };

function start() {
  const tree = addGame(emptyCollection(), emptyInfo(15));
  const editor = new TreeEditor(tree);
  return { tree, editor, play: (...moves) => editor.play(tree.root, ...moves).value };
}

const mainMoves = (tree) => lineTo(tree, mainLine(tree).at(-1)).moves;

test('undo and redo pass through every state, with the same node ids', () => {
  fc.assert(
    fc.property(anyEdits, (edits) => {
      const { tree, editor } = start();
      const state = () => ({ ids: nodesOf(tree), content: snapshot(tree) });
      const states = [state()];
      for (const edit of edits) {
        applyEdit(editor, edit);
        states[editor.changes.revision] = state();
      }
      for (const earlier of states.slice(0, -1).reverse()) {
        expect(hasNode(tree, editor.changes.undo())).toBe(true);
        expect(state()).toEqual(earlier);
      }
      expect(editor.changes.undo()).toBe(null);
      for (const later of states.slice(1)) {
        expect(hasNode(tree, editor.changes.redo())).toBe(true);
        expect(state()).toEqual(later);
      }
    }),
    RUNS,
  );
});

test('no edit changes the position at a node that something follows', () => {
  fc.assert(
    fc.property(anyEdits, (edits) => {
      const { tree, editor } = start();
      for (const edit of edits) {
        const inner = nodesOf(tree).filter((node) => childrenOf(tree, node).length > 0);
        const lines = () => inner.map((node) => ({ ...lineTo(tree, node), rule: null }));
        const before = lines();
        applyEdit(editor, edit);
        expect(lines()).toEqual(before);
      }
    }),
    RUNS,
  );
});

test('a known move is followed, and a new one is a variation', () => {
  const { tree, editor, play } = start();
  const end = play('h8', 'i9');
  expect(play('h8', 'i9')).toBe(end);
  expect(editor.changes.revision).toBe(1);
  play('h8', 'pass');
  expect(childrenOf(tree, play('h8')).map((node) => moveOf(tree, node))).toEqual(['i9', 'pass']);
});

test('a line with a bad move adds nothing', () => {
  const { tree, editor } = start();
  expect(editor.play(tree.root, 'h8', 'h8').problem.code).toBe('occupied');
  expect(editor.play(tree.root, ...Array(1001).fill('pass')).problem.code).toBe('too-long');
  expect(nodesOf(tree)).toEqual([tree.root]);
});

test('promoting makes the whole line the main one', () => {
  const { tree, editor, play } = start();
  play('h8', 'i9');
  play('g7', 'a1');
  editor.promote(play('g7', 'b2'));
  expect(mainMoves(tree)).toEqual(['g7', 'b2']);
});

test('deleting takes all that follows, and shows the parent', () => {
  const { tree, editor, play } = start();
  const end = play('h8', 'i9', 'g10');
  expect(editor.remove(play('h8', 'i9'))).toBe(play('h8'));
  expect(hasNode(tree, end)).toBe(false);
});

test('stones set up after a move go in a node of their own', () => {
  const { tree, editor, play } = start();
  const node = editor.setUp(play('h8', 'i9'), { black: ['i9'], white: ['a1'] }, 'white');
  expect(lineTo(tree, node)).toMatchObject({ setup: { black: ['i9'], white: ['a1'] }, first: 'white', moves: [] });
  expect(editor.setUp(node, { black: [], white: [] }, 'black')).toBe(node);
});

test('annotating keeps the parts that it does not name', () => {
  const { tree, editor } = start();
  editor.annotate(tree.root, { comment: 'Start', labels: { h8: 'A', z9: 'B' } });
  editor.annotate(tree.root, { marks: { a1: 'circle' } });
  expect(annotationOf(tree, tree.root)).toEqual({
    comment: 'Start',
    labels: { h8: 'A' },
    marks: { a1: 'circle' },
    quality: null,
  });
});

test('choosing a rule names it', () => {
  const { tree, editor } = start();
  nameRule(editor, tree.root, 'renju');
  expect(infoOf(tree)).toMatchObject({ rule: 'renju', ruleNamed: true });
});

test.each([
  ['Japanese', 'freestyle', 'Freestyle'],
  ['Swap2', 'freestyle', 'Freestyle, Swap2'],
  ['Freestyle, Swap2', 'standard', 'Standard, Swap2'],
  ['Renju, Yamaguchi', 'standard', 'Standard'],
])('a game with RU[%s] that is given the rule %s is written as RU[%s]', (before, rule, after) => {
  const { tree } = open(`(;GM[4]RU[${before}];B[hh])`);
  nameRule(new TreeEditor(tree), tree.root, rule);
  expect([...sgfChunks(tree)].join('')).toContain(`RU[${after}]`);
});

test('edits within a step are undone together', () => {
  const { tree, editor, play } = start();
  editor.changes.step(tree.root, () => editor.annotate(play('h8'), { quality: 'good' }));
  editor.changes.undo();
  expect(nodesOf(tree)).toEqual([tree.root]);
});

test('a collection moves to another thread whole, and leaves nothing to copy', () => {
  const { tree, editor, play } = start();
  editor.annotate(play('h8', 'i9'), { comment: '浦月' });
  const before = snapshot(tree);
  const moved = structuredClone(tree.collection, { transfer: buffersOf(tree.collection) });
  const arrays = Object.values(tree.collection).flatMap(Object.values).filter(ArrayBuffer.isView);
  expect(snapshot(treeAt(moved, 0))).toEqual(before);
  expect(arrays.filter(({ byteLength }) => byteLength > 0)).toEqual([]);
});
