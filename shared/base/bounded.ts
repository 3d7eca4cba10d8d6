/** The key to evict before another is added, if the collection is full. Sets and maps keep insertion order. */
export function oldestIfFull<Key>(held: Set<Key> | Map<Key, unknown>, most: number): Key | undefined {
  const [oldest] = held.keys();
  return held.size >= most ? oldest : undefined;
}
