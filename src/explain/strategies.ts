import type { Clause, VariableSet } from '../engine/compile/plan.ts';
import { skipText, type Skip } from '../engine/match/skip.ts';
import type { Edit } from '../engine/span.ts';
import { setSubclause } from './edits.ts';

/** One way to write AFTER MATCH SKIP for a clause. */
export interface Strategy {
  /** Such as `TO LAST T`. */
  readonly text: string;
  /** The variable or subset that it skips to. */
  readonly target?: { readonly name: string; readonly index: number | null };
  readonly isOwn: boolean;
  /** Less useful, and shown only on request. */
  readonly isFolded: boolean;
  /** Writes it into the query. */
  readonly edit: Edit;
}

const SHOWN_VARIABLES = 2;

/** Every skip, with the ones that teach most first. The order does not depend on the query's own. */
export function skipsOf({ sets, variables }: Clause): { skip: Skip; isUseful: boolean }[] {
  const to = (
    end: 'first' | 'last',
    variable: VariableSet,
    isUseful: boolean,
  ): { skip: Skip; isUseful: boolean } => ({
    skip: { to: end, variable },
    isUseful,
  });
  const isNearEnd = (index: number): boolean =>
    index > 0 && index < variables.length && index >= variables.length - SHOWN_VARIABLES;
  const all = [
    { skip: { to: 'pastLastRow' }, isUseful: true } as const,
    { skip: { to: 'nextRow' }, isUseful: true } as const,
    ...sets.map((set, index) => to('last', set, isNearEnd(index))),
    ...sets.map((set, index) => to('first', set, index === 0)),
  ];
  return [...all.filter(({ isUseful }) => isUseful), ...all.filter(({ isUseful }) => !isUseful)];
}

/** `accepted` are the forms that the dialect has. */
export function strategiesOf(clause: Clause, sql: string, accepted: readonly Skip['to'][]): Strategy[] {
  const spellings = spellingsOf(clause, sql);
  const edit = (target: string, variable?: string): Edit =>
    setSubclause(clause.syntax, sql, 'skip', `AFTER MATCH SKIP ${target}`, variable);
  return skipsOf(clause)
    .filter(({ skip }) => accepted.includes(skip.to))
    .map(({ skip, isUseful }) => {
      const text = skipText(skip);
      const isOwn = text === skipText(clause.skip);
      if (!('variable' in skip)) return { text, isOwn, isFolded: false, edit: edit(text) };
      const index = clause.sets.indexOf(skip.variable);
      const target = { name: skip.variable.name!, index: index < clause.variables.length ? index : null };

      return {
        text,
        target,
        isOwn,
        isFolded: !isUseful && !isOwn,
        edit: edit(`TO ${skip.to.toUpperCase()} `, spellings[index]),
      };
    });
}

/** Each variable and subset as the user wrote it, quotes included. */
function spellingsOf({ syntax, program, variables }: Clause, sql: string): string[] {
  const spans = variables.map(() => syntax.pattern.span);
  for (const instruction of program.instructions)
    if (instruction.kind === 'test') spans[instruction.variable] = instruction.span;
  return [...spans, ...syntax.subsets.map(({ name }) => name.span)].map(({ from, to }) =>
    sql.slice(from, to),
  );
}
