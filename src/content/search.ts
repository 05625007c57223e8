/** The items that hold every word of `search`. Those whose names hold it come before the rest. */
export function searchIn<Item>(
  items: readonly Item[],
  search: string,
  namesOf: (item: Item) => readonly string[],
  textOf: (item: Item) => string,
): Item[] {
  const phrase = search.trim().toLowerCase();
  if (phrase === '') return [...items];
  // Without its `s`, a plural finds the singular too.
  const words = phrase.split(/\s+/).map((word) => word.replace(/(?<=\w{3})s$/, ''));
  const ranked = items.flatMap((item) => {
    const names = namesOf(item).map((name) => name.toLowerCase());
    const text = `${names.join(' ')} ${textOf(item).toLowerCase()}`;
    const rank = names.includes(phrase) ? 0 : names.some((name) => name.includes(phrase)) ? 1 : 2;
    return words.every((word) => text.includes(word)) ? [{ item, rank }] : [];
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}
