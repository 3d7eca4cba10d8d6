import type { Rule } from '../board';
import { hasOffers, MOVES_BEFORE_OFFERS, type Opening, suitsRule } from '../opening/steps';
import { OPENING_WORDS } from '../opening/words';
import { type GameInfo, infoOf, type Tree } from '../tree/collection';
import { annotationOf } from '../tree/details';
import type { TreeEditor } from '../tree/editor';
import type { NodeId } from '../tree/nodes';
import { hasMove, pathTo } from '../tree/walk';
import type { GameRecord } from './record';
import { RULE_VALUES } from './sgf-values';
import { openingFrom } from './values';

/* A tree keeps an opening in what every SGF program shows: its name in `RU`, and the offers as labels at move 4. */

export const ruleValueOf = (rule: Rule, opening: Opening): string =>
  `${RULE_VALUES[rule]}, ${OPENING_WORDS[opening].value.en}`;

function openingNamedIn({ rule, properties }: GameInfo): Opening | undefined {
  const opening = properties.RU ? openingFrom(properties.RU) : null;
  return opening && suitsRule(opening, rule) ? opening : undefined;
}

const nodeOfOffers = (tree: Tree, end: NodeId): NodeId | undefined =>
  pathTo(tree, end).filter((node) => hasMove(tree, node))[MOVES_BEFORE_OFFERS - 1];

/** Numbers the offers on the line to `end`. */
export function labelOffers(editor: TreeEditor, end: NodeId, offers: string[]): void {
  const node = nodeOfOffers(editor.tree, end);
  const labels = Object.fromEntries(offers.map((point, index) => [point, String(index + 1)]));
  if (node !== undefined) editor.annotate(node, { labels });
}

/** The points that are labelled 1, 2, 3 and so on. */
function offersAt(tree: Tree, node: NodeId): string[] {
  const pointsByLabel = new Map(
    Object.entries(annotationOf(tree, node).labels).map(([point, label]) => [label, point]),
  );
  const offers: string[] = [];
  for (let next = pointsByLabel.get('1'); next; next = pointsByLabel.get(String(offers.length + 1))) offers.push(next);
  return offers;
}

/** The opening that the game names, and its offers on the line to `end`. What it lacks is left out. */
export function openingOfLine(tree: Tree, end: NodeId): Pick<GameRecord, 'opening' | 'offers'> {
  const opening = openingNamedIn(infoOf(tree));
  if (!opening) return {};
  const node = hasOffers(opening) ? nodeOfOffers(tree, end) : undefined;
  const offers = node === undefined ? [] : offersAt(tree, node);
  return offers.length > 0 ? { opening, offers } : { opening };
}
