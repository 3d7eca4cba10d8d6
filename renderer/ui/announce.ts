/** Says something to a screen reader. */
export function announce(words: string): void {
  const region = document.getElementById('announcer');
  if (region) region.textContent = words;
}
