import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ORIENTATIONS, orient } from '../board';
import { positionOf } from '../position';
import { PositionKey } from '../position-key';
import { addGame, emptyCollection, emptyInfo } from './collection';
import { TreeEditor } from './editor';
import { PositionFinder } from './position-finder';
import { childrenOf, lineTo } from './walk';

const point = fc.constantFrom('e5', 'd5', 'f5', 'e4', 'e6', 'd4');
const edit = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.record({
      moves: fc.array(fc.oneof({ weight: 9, arbitrary: point }, fc.constant('pass')), { maxLength: 3 }),
    }),
  },
  fc.record({ black: point, toMove: fc.constantFrom('black', 'white') }),
  fc.constant({ removes: true }),
);

const nodesUnder = (tree, node) => [node, ...childrenOf(tree, node).flatMap((child) => nodesUnder(tree, child))];

function grown(edits) {
  const editor = new TreeEditor(addGame(emptyCollection(), emptyInfo(9)));
  for (const [place, { moves, black, toMove }] of edits) {
    const nodes = nodesUnder(editor.tree, editor.tree.root);
    const node = nodes[place % nodes.length];
    if (moves) editor.play(node, ...moves);
    else if (black) editor.setUp(node, { black: [black], white: [] }, toMove);
    else editor.remove(node);
  }
  return editor.tree;
}

const turnsInto = (from, to, orientation) =>
  from.toMove === to.toMove && from.cells.every((stone, at) => stone === to.cells[orient(9, at, orientation)]);

test('it finds exactly the nodes whose boards can be turned into the position, and those share a key', () => {
  let transposed = 0;
  const property = fc.property(fc.array(fc.tuple(fc.nat(), edit), { minLength: 15, maxLength: 30 }), (edits) => {
    const tree = grown(edits);
    const boards = new Map(nodesUnder(tree, tree.root).map((node) => [node, positionOf(lineTo(tree, node))]));
    for (const position of boards.values()) {
      const nodesWhere = (isSame) => new Set([...boards].flatMap(([node, board]) => (isSame(board) ? node : [])));
      const expected = nodesWhere((board) => ORIENTATIONS.some((each) => turnsInto(board, position, each)));
      const found = new PositionFinder(position).inTree(tree, 1000);
      expect(found.map(({ node }) => node).sort()).toEqual([...expected].sort());
      expect(found.every(({ node, orientation }) => turnsInto(boards.get(node), position, orientation))).toBe(true);
      expect(nodesWhere((board) => PositionKey.of(board).text === PositionKey.of(position).text)).toEqual(expected);
      transposed += found.length - 1;
    }
  });
  fc.assert(property, { seed: 4, numRuns: 40 });
  expect(transposed).toBeGreaterThan(100);
});
