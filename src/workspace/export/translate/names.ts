import type { NamedTable } from '../../../engine/compile/given-tables.ts';
import type { MatchClause, Name } from '../../../engine/syntax/tree.ts';
import { clausesIn, namesIn, nodesIn } from '../../../engine/syntax/walk.ts';
import { quote } from '../../../engine/wording.ts';
import { contains } from '../draft.ts';
import { spellName } from '../targets/spelling.ts';
import type { Translation } from './translation.ts';

/** Spells every name so that the target finds the same thing by it. Gives the tables under their new names. */
export function translateNames(translation: Translation, tables: readonly NamedTable[]): NamedTable[] {
  const { query, target, source } = translation;
  const variables = new Set(clausesIn(query).flatMap((clause) => translateVariables(clause, translation)));
  const others = namesIn(query).filter((name) => !variables.has(name));
  const fields = tables.flatMap(({ table }) => table.fields.map(({ name }) => name));

  const spellings = new Map<string, string>();
  for (const text of [...fields, ...others.map((name) => name.text)].reverse())
    spellings.set(text.toUpperCase(), text);
  const needsOneSpelling = target.dialect.isCaseSensitive && !source.isCaseSensitive;
  const spellingOf = (text: string): string =>
    needsOneSpelling && !fields.includes(text) ? (spellings.get(text.toUpperCase()) ?? text) : text;
  for (const name of others) respell(name, spellingOf(name.text), translation);

  for (const { table } of target.dialect.isCaseSensitive ? [] : tables) {
    const keys = table.fields.map(({ name }) => name.toUpperCase());
    const twin = table.fields.find((_, index) => keys.indexOf(keys[index]) < index);
    if (!twin) continue;
    const message = `${translation.title} ignores letter case, so it has two columns called ${quote(twin.name)}. Rename one.`;
    translation.find('refused', message, query.span);
  }
  return tables.map(({ name, table }) => ({ name: spellingOf(name), table }));
}

function respell(name: Name, text: string, translation: Translation, needsQuotes = name.isQuoted): void {
  const { target } = translation;
  const spelled = needsQuotes ? target.quoteName(text) : spellName(text, target);
  if (spelled === translation.textAt(name.span)) return;
  if (name.isQuoted) {
    const marks = translation.isFor('trino') ? 'double quotes' : 'backticks';
    translation.change(name.span, spelled, `puts a name in ${marks}.`);
  } else if (spelled !== text) {
    const verdict = translation.isFor('databricks') ? 'runs' : 'refused';
    translation.change(name.span, spelled, `needs quotes around the name ${quote(text)}.`, verdict);
  } else {
    translation.change(
      name.span,
      spelled,
      `minds letter case, so ${quote(name.text)} must be ${quote(text)}.`,
    );
  }
}

function translateVariables(clause: MatchClause, translation: Translation): Name[] {
  const { source, target } = translation;
  const { pattern, subsets, definitions, measures, skip } = clause;
  const subqueries = nodesIn([measures, definitions], 'subquery');
  const reads = nodesIn([measures, definitions], 'column', 'star', 'call').filter(
    ({ span }) => !subqueries.some(({ query }) => contains(query.span, span)),
  );
  const names = [
    ...namesIn([pattern, subsets, skip]),
    ...definitions.map(({ name }) => name),
    ...reads.flatMap((node) => {
      if (node.kind !== 'call') return node.qualifier ?? [];
      return node.name === 'CLASSIFIER' ? namesIn(node.args) : [];
    }),
  ];
  for (const name of names) {
    const identity = source.variableName(name);
    const first = names.find((other) => source.variableName(other) === identity)!;
    const hasTwin = names.some(
      (other) =>
        other.text.toUpperCase() === identity.toUpperCase() && source.variableName(other) !== identity,
    );
    // In quotes, Trino keeps a variable's letter case, and CLASSIFIER shows it.
    const isQuoted =
      hasTwin ||
      names.some(
        (other) =>
          source.variableName(other) === identity &&
          spellName(other.text, target) !== translation.textAt(other.span),
      );
    if (translation.isFor('trino') && isQuoted) respell(name, identity, translation, true);
    else if (translation.isFor('flink')) respell(name, hasTwin ? identity : first.text, translation);
    else respell(name, name.text, translation);
  }
  return names;
}
