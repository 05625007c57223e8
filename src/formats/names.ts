/** Numbers the names that repeat an earlier one in any letter case: `a`, `a_2`, `a_3`. */
export function distinctNames(names: readonly string[]): string[] {
  const given = new Set(names.map((name) => name.toUpperCase()));
  const used = new Set<string>();
  return names.map((name) => {
    let distinct = name;
    const isTaken = (key: string): boolean => used.has(key) || (distinct !== name && given.has(key));
    for (let count = 2; isTaken(distinct.toUpperCase()); count++) distinct = `${name}_${count}`;
    used.add(distinct.toUpperCase());
    return distinct;
  });
}

/** Gives each column a name that no other has, in any letter case. */
export function nameColumns(given: readonly string[]): string[] {
  return distinctNames(given.map((name, index) => name.replace(/\s+/g, ' ').trim() || `column${index + 1}`));
}
