// Trains the network's weights further, on games from self-play.ts: tsx tools/engine/train.ts EPOCHS FILE...
import { writeFileSync } from 'node:fs';
import * as layout from '../../shared/games/gomoku/engine/network/layout';
import present from '../../shared/games/gomoku/engine/network/weights.json';
import { descend, WeightSet } from './descent';
import { compileLearner } from './learner';
import { lessonsOf, pack, readGames } from './samples';

const OUTPUT = new URL('../../shared/games/gomoku/engine/network/weights.json', import.meta.url);
const RATE = 0.004;
const DECAY = 0.05;

const { PATTERN_CODES, PATTERN_ROW, THREAT_CODES, THREAT_ROW, THREAT_TABLE, NEARNESS_TABLE, ROLE_WEIGHTS } = layout;

/** Most pairs are rare, so a row for a pair is fitted as the sum of rows for each half and one for both. */
function partsOf(weight: number): string[] {
  if (weight >= NEARNESS_TABLE) return [`dense ${weight}`];
  const [table, start, width, codes] =
    weight < THREAT_TABLE
      ? ['pattern', 0, PATTERN_ROW, PATTERN_CODES]
      : ['threat', THREAT_TABLE, THREAT_ROW, THREAT_CODES];
  const [pair, column] = [Math.floor((weight - start) / width), (weight - start) % width];
  const rows = [`own ${Math.floor(pair / codes)}`, `theirs ${pair % codes}`, `pair ${pair}`];
  return rows.map((row) => `${table} ${row} ${column}`);
}

/** Each part is the sum of one that all roles share and the role's own, so that the rules learn from each other. */
function termsOf(weight: number): string[] {
  const parts = partsOf(weight % ROLE_WEIGHTS);
  return [...parts, ...parts.map((part) => `${part} role ${Math.floor(weight / ROLE_WEIGHTS)}`)];
}

const named = Array.from({ length: layout.WEIGHTS }, (_, weight) => termsOf(weight));
const numbers = new Map([...new Set(named.flat())].map((name, term) => [name, term]));
const terms = named.map((each) => each.map((name) => numbers.get(name) ?? 0));

const [epochs, ...files] = process.argv.slice(2);
const samples: { packed: Int32Array; chance: number }[] = [];
for (const game of readGames(files)) {
  for (const lesson of lessonsOf(game)) samples.push({ packed: pack(lesson), chance: lesson.chance });
}
const { weights, slopes, learn } = await compileLearner();
weights.set(present.map((weight) => weight / layout.ONE));
const set = new WeightSet({ values: weights, slopes }, { terms, decay: DECAY, scale: layout.ONE });
console.log(
  descend(samples, ({ packed, chance }) => learn(packed, chance), [set], { epochs: Number(epochs), rate: RATE }),
);

writeFileSync(OUTPUT, JSON.stringify(Array.from(weights, (weight) => weight * layout.ONE)));
