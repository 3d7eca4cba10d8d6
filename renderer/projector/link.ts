/** What the organiser's window has put in the link; see `projectorLink`. */
export const linkOptions = (): Record<string, string | undefined> =>
  Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Where phones join: where this page came from, unless the link knows better. '' if the hall is on no network. */
export const joinAddress = (): string => linkOptions().join ?? location.host;
