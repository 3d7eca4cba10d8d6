/** What the fragment of the page's link says; see `linkToScan` and `projectorLink`. */
export const linkOptions = (): Record<string, string | undefined> =>
  Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
