import { expect, test } from 'vitest';
import { open } from '../../../../tests/support/records';
import { rowsAround } from './rows';

/** The rows at the root of a tree with so many first moves, and how often a link to a sibling was followed. */
function listVariations(count: number) {
  const { tree } = open(`(;GM[4]${'(;B[hh];W[ig])'.repeat(count)})`);
  const { nodes } = tree.collection;
  let steps = 0;
  nodes.sibling = new Proxy(nodes.sibling, {
    get(links, node) {
      steps++;
      return links[node];
    },
  });
  const rows = rowsAround(tree, tree.root);
  return { rows, steps };
}

test('every variation of the position on show is listed', () => {
  expect(listVariations(500).rows.filter(({ depth }) => depth === 1)).toHaveLength(499);
});

test('twice the variations take twice the steps', () => {
  expect(listVariations(1000).steps / listVariations(500).steps).toBeLessThan(2.1);
});
