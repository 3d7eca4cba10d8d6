// Trains the network on games from self-play.ts, and rewrites its weights: tsx tools/engine/train.ts EPOCHS FILE...
import { writeFileSync } from 'node:fs';
import { seeded } from '../../shared/base/random';
import * as layout from '../../shared/games/gomoku/engine/network/layout';
import { descend, WeightSet } from './descent';
import { compileLearner } from './learner';
import { lessonsOf, pack, readGames } from './samples';

const OUTPUT = new URL('../../shared/games/gomoku/engine/network/weights.json', import.meta.url);
const RATE = 0.004;
const DECAY = 0.05;

const { PATTERN_CODES, PATTERN_ROW, THREAT_CODES, THREAT_ROW, THREAT_TABLE, NEARNESS_TABLE } = layout;

/** Most pairs are rare, so a row for a pair is fitted as the sum of rows for each half and one for both. */
function termsOf(weight: number): string[] {
  if (weight >= NEARNESS_TABLE) return [`dense ${weight}`];
  if (weight < THREAT_TABLE) {
    const [pair, column] = [Math.floor(weight / PATTERN_ROW), weight % PATTERN_ROW];
    const [own, theirs] = [Math.floor(pair / PATTERN_CODES), pair % PATTERN_CODES];
    return [`pattern own ${own}`, `pattern theirs ${theirs}`, `pair ${pair}`].map((row) => `${row} ${column}`);
  }
  const [row, column] = [Math.floor((weight - THREAT_TABLE) / THREAT_ROW), (weight - THREAT_TABLE) % THREAT_ROW];
  const [role, pair] = [Math.floor(row / THREAT_CODES ** 2), row % THREAT_CODES ** 2];
  const [own, theirs] = [`own ${Math.floor(pair / THREAT_CODES)}`, `theirs ${pair % THREAT_CODES}`];
  const rows = [
    `threat ${own}`,
    `threat ${theirs}`,
    `threats ${pair}`,
    `role ${role} ${own}`,
    `role ${role} ${theirs}`,
  ];
  return rows.map((each) => `${each} ${column}`);
}

const named = Array.from({ length: layout.WEIGHTS }, (_, weight) => termsOf(weight));
const names = [...new Set(named.flat())];
const numbers = new Map(names.map((name, term) => [name, term]));
const terms = named.map((each) => each.map((name) => numbers.get(name) ?? 0));

const random = seeded(1);
const SPREADS: Record<string, number> = { dense: 0.15, pattern: 0.1, threat: 0.2 };

/** The weights that give the policy its lines start at 0, as the lines' features are large at first. */
function initial(term: number): number {
  const words = names[term].split(' ');
  const readsLines = words[0] === 'pattern' && Number(words.at(-1)) >= layout.LINE_WEIGHTS;
  return readsLines ? 0 : (2 * random() - 1) * (SPREADS[words[0]] ?? 0);
}

const [epochs, ...files] = process.argv.slice(2);
const samples: { packed: Int32Array; chance: number }[] = [];
for (const game of readGames(files)) {
  for (const lesson of lessonsOf(game)) samples.push({ packed: pack(lesson), chance: lesson.chance });
}
const { weights, slopes, learn } = await compileLearner();
const set = new WeightSet({ values: weights, slopes }, { terms, decay: DECAY, scale: layout.ONE, initial });
console.log(
  descend(samples, ({ packed, chance }) => learn(packed, chance), [set], { epochs: Number(epochs), rate: RATE }),
);

writeFileSync(OUTPUT, JSON.stringify(Array.from(weights, (weight) => weight * layout.ONE)));
