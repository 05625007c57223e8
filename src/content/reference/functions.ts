import { DIALECT_NAMES, dialectNamed } from '../../engine/dialects/registry.ts';
import type { SqlFunction } from '../../engine/values/functions/definition.ts';
import type { ReferenceEntry } from './entry.ts';

/** An entry for each function of any dialect. Where dialects share a name, the first one's wording stands. */
export function functionEntries(): ReferenceEntry[] {
  const byName = new Map<string, SqlFunction>();
  for (const dialect of DIALECT_NAMES) {
    for (const [name, entry] of dialectNamed(dialect).functions)
      if (!byName.has(name)) byName.set(name, entry);
  }
  return [...new Set(byName.values())]
    .map((entry) =>
      entryOf(
        entry,
        [...byName.keys()].filter((name) => byName.get(name) === entry),
      ),
    )
    .sort((a, b) => a.title.localeCompare(b.title, 'en'));
}

function entryOf({ usage, summary }: SqlFunction, names: readonly string[]): ReferenceEntry {
  const [title] = names;
  return {
    id: `function-${title.toLowerCase().replaceAll('_', '-')}`,
    group: 'function',
    title,
    syntax: `${title}(${usage})`,
    summary,
    terms: names,
  };
}
