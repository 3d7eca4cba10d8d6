/** The key that must make way before one more is added, if any. Sets and maps keep the order of adding. */
export function oldestIfFull<Key>(held: Set<Key> | Map<Key, unknown>, most: number): Key | undefined {
  const [oldest] = held.keys();
  return held.size >= most ? oldest : undefined;
}
