/** The system's name for an error, such as ENOENT, or else its message. */
export const causeOf = (error: unknown): string =>
  error instanceof Error ? ('code' in error ? String(error.code) : error.message) : String(error);
