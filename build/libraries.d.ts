/* What is used of two libraries. The first has no types, and the second's would bring Node's into `shared/`. */

declare module 'edmonds-blossom-fixed' {
  /** Takes edges as two vertices and a weight. Gives each vertex's mate, or -1. */
  export default function blossom(edges: [number, number, number][], maxCardinality: boolean): number[];
}

declare module 'papaparse' {
  const papaparse: {
    parse(text: string, options: { delimiter: string }): { data: string[][] };
    unparse(rows: (string | number)[][], options: { escapeFormulae: RegExp }): string;
  };
  export default papaparse;
}
