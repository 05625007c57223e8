import type { Clause, VariableSet } from '../compile/plan.ts';
import { QueryError } from '../errors.ts';
import type { SkipTarget } from '../syntax/tree.ts';
import { formatCount, quote } from '../wording.ts';
import { NO_ROW, type MatchSoFar } from './match-so-far.ts';

export type Skip = Clause['skip'];

export interface FoundMatch extends Pick<MatchSoFar, 'partition' | 'number' | 'start' | 'end'> {
  /** The set's first or last row, or `NO_ROW`. */
  boundaryOf(set: VariableSet, side: 'first' | 'last'): number;
}

/** What follows AFTER MATCH SKIP, such as `TO LAST T`. */
export function skipText(skip: SkipTarget<{ readonly name: string | null }>): string {
  if ('variable' in skip) return `TO ${skip.to.toUpperCase()} ${skip.variable.name}`;
  return skip.to === 'nextRow' ? 'TO NEXT ROW' : 'PAST LAST ROW';
}

/** Where the search goes on after the match in `mapping`. `NO_ROW` if the skip has no row to go to. */
export function resumeRow(skip: Skip, mapping: FoundMatch): number {
  const { start, end } = mapping;
  if (start === end || skip.to === 'nextRow') return start + 1;
  return 'variable' in skip ? mapping.boundaryOf(skip.variable, skip.to) : end;
}

/** A skip that cannot go on fails the whole query. */
export class SkipError extends QueryError {
  /** The cause alone, as a clause: "match 2 has no row for `B`". */
  readonly reason: string;

  /** `where` names the partition, if there are several. */
  constructor(clause: Clause, skip: Skip, mapping: FoundMatch, where: string) {
    const isMissing = resumeRow(skip, mapping) === NO_ROW;
    const match = `match ${formatCount(mapping.number)}`;
    const row = formatCount(mapping.start - mapping.partition.from + 1);
    const reason = isMissing
      ? `${match} has no ${quote('variable' in skip ? skip.variable.name! : '')} row to resume at`
      : `it would resume at row ${row}, where ${match} began, and never advance`;
    const advice = isMissing ? 'Skip to a variable that every match has' : 'Skip to a later variable';
    const message = `AFTER MATCH SKIP ${skipText(skip)} fails${where}: ${reason}. ${advice}, or TO NEXT ROW.`;
    const { spans, keywordSpan } = clause.syntax;
    super(
      'runtime',
      isMissing ? 'SKIP_TO_MISSING_ROW' : 'SKIP_TO_FIRST_ROW',
      message,
      spans.skip ?? keywordSpan,
    );
    this.reason = reason;
  }
}
