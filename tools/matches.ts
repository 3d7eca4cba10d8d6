/* What the engines' matches share. */

/** The processor time used, so that other work on the machine takes none from a player. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Sums up scores of 1, ½ and 0, with a 95% margin. */
export function summaryOf(scores: number[]): string {
  const [won, lost, drawn] = [1, 0, 0.5].map((result) => scores.filter((score) => score === result).length);
  const share = (won + drawn / 2) / scores.length;
  const error = Math.sqrt(scores.reduce((sum, score) => sum + (score - share) ** 2, 0)) / scores.length;
  const percent = (part: number): string => `${(100 * part).toFixed(1)}%`;
  return `+${won} -${lost} =${drawn}: ${percent(share)} ± ${percent(1.96 * error)}`;
}
