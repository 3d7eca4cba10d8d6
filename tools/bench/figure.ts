/** One row of the table. */
export interface Figure {
  name: string;
  unit: 'ms' | 'KB' | 'MB' | '%' | 'paints';
  value: number;
  baseline: { name: string; value: number };
  /** The most that `value` should be: in its unit, or as a multiple of the baseline. */
  aim?: { most: number } | { times: number };
}

export function percentile(samples: number[], percent: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1];
}

export const median = (samples: number[]): number => percentile(samples, 50);

export async function timed(run: () => unknown): Promise<number> {
  const start = performance.now();
  await run();
  return performance.now() - start;
}

const rounded = (value: number): number => Number(value.toPrecision(3));

function cellsOf({ name, unit, value, baseline, aim }: Figure): string[] {
  const ratio = value / baseline.value;
  const [wanted, met] = !aim
    ? []
    : 'most' in aim
      ? [`${aim.most} ${unit}`, value <= aim.most]
      : [`${aim.times}×`, ratio <= aim.times];
  return [
    name,
    `${rounded(value)} ${unit}`,
    `${rounded(baseline.value)} ${unit}, ${baseline.name}`,
    baseline.value === 0 ? '' : `${rounded(ratio)}×`,
    wanted ? `${wanted}: ${met ? 'met' : 'MISSED'}` : '',
  ];
}

/** In Markdown, ready for the docs. */
export function makeTable(figures: Figure[]): string {
  const head = ['Figure', 'Wuzi', 'Baseline', 'Ratio', 'Aim'];
  const rows = [head, head.map(() => '---'), ...figures.map(cellsOf)];
  const widths = head.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`).join('\n');
}
