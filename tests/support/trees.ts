import fc from 'fast-check';
import { COLORS, RULES } from '../../shared/games/gomoku/board';
import { nameRule } from '../../shared/games/gomoku/records/projection';
import { infoOf } from '../../shared/games/gomoku/tree/collection';
import { annotationOf, MARK_SHAPES, QUALITIES } from '../../shared/games/gomoku/tree/details';
import { childrenOf, lineTo } from '../../shared/games/gomoku/tree/walk';

// Few points, so that edits often meet.
const POINTS = ['a1', 'a9', 'h8', 'i9', 'i1', 'e5'];
const point = fc.constantFrom(...POINTS);
const words = fc.string({ unit: fc.constantFrom(...'aB ]\\[();:\n张ソ😀］'), maxLength: 8 });
const name = words.map((written) => written.replaceAll('\n', ' ').trim());

const edit = (method, ...parts) => fc.tuple(fc.constant(method), fc.nat(), ...parts);
const move = fc.constantFrom(...POINTS, 'pass');
const stones = fc
  .tuple(fc.shuffledSubarray(POINTS), fc.nat(3))
  .map(([points, blacks]) => ({ black: points.slice(0, blacks), white: points.slice(blacks) }));
const annotation = fc.record(
  {
    comment: words,
    labels: fc.dictionary(point, name),
    marks: fc.dictionary(point, fc.constantFrom(...MARK_SHAPES)),
    quality: fc.constantFrom(null, ...QUALITIES),
  },
  { requiredKeys: [] },
);

/** The names in a game's information. */
export const anyNames = fc.record({ players: fc.record({ black: name, white: name }), event: name });

/** Each is `nameRule` or a method of `TreeEditor`, a number that picks its node, and its other arguments. */
export const anyEdits = fc.array(
  fc.oneof(
    edit('play', move),
    edit('play', move, move),
    edit('play', move, move, move),
    edit('promote'),
    edit('remove'),
    edit('annotate', annotation),
    edit('setUp', stones, fc.constantFrom(...COLORS)),
    edit('nameRule', fc.constantFrom(...RULES)),
  ),
  { maxLength: 25, size: 'max' },
);

export const nodesOf = (tree, node = tree.root) => [
  node,
  ...childrenOf(tree, node).flatMap((child) => nodesOf(tree, child)),
];

export function applyEdit(editor, [method, pick, ...rest]) {
  const nodes = nodesOf(editor.tree);
  const node = nodes[pick % nodes.length];
  if (method === 'nameRule') nameRule(editor, node, ...rest);
  else editor[method](node, ...rest);
}

const branch = (tree, node) => ({
  line: lineTo(tree, node),
  ...annotationOf(tree, node),
  children: childrenOf(tree, node).map((child) => branch(tree, child)),
});

/** All that a player can see of a tree, as plain objects. */
export const snapshot = (tree) => ({ info: infoOf(tree), root: branch(tree, tree.root) });
