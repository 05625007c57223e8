import type { Instruction } from '../../engine/compile/program.ts';
import { skipText } from '../../engine/match/skip.ts';
import { formatCount, quote } from '../../engine/wording.ts';
import { constructAt, firstTests } from '../choices.ts';
import { sourceAt } from '../edits.ts';
import { capitalize, type Inspector } from './inspector.ts';
import type { Beat, Path, Step } from './step.ts';

type Told = Pick<
  Step,
  'sentence' | 'row' | 'rejected' | 'element' | 'condition' | 'check' | 'measures' | 'attempt'
>;

interface Circumstances {
  /** One past the last row that the path held when it failed. */
  readonly gaveUpAt: number;
  /** The match that this attempt ends in. */
  readonly match?: number;
  readonly failure?: string;
}

/** Puts a step of the backtracking matcher into a sentence and a picture. */
export class BacktrackingStory {
  private readonly inspector: Inspector;

  constructor(inspector: Inspector) {
    this.inspector = inspector;
  }

  tell(beat: Beat, instruction: Instruction, { gaveUpAt, match, failure }: Circumstances): Told {
    const { inspector } = this;
    const { mapping, partition, view } = inspector;
    const { row } = beat;
    const here = { row: row < partition.to ? row - partition.from : null, element: instruction.span };
    const upToHere = (sentence: string): Told => ({ ...here, sentence, attempt: inspector.path(row) });
    switch (beat.kind) {
      case 'attempt':
        return { ...upToHere(`An attempt starts at ${inspector.row(row)}.`), element: undefined };
      case 'test':
        return beat.outcome === 'noRow'
          ? upToHere(
              `There is no row left to try as ${inspector.name(beat.variable)}: the partition ends here.`,
            )
          : this.tested(beat, here);
      case 'within': {
        const { within, spans } = view.run.clause.syntax;
        const limit = `it is not within ${quote(sourceAt(view.sql, within!.span))} of ${inspector.row(mapping.start)}, where the attempt started`;
        return {
          ...upToHere(
            `WITHIN keeps ${inspector.row(row)} from being ${inspector.name(beat.variable)}: ${limit}.`,
          ),
          condition: spans.within,
          rejected: view.run.clause.variables[beat.variable].name,
        };
      }
      case 'deadEnd':
        return upToHere(this.deadEnd(instruction, row));
      case 'choice':
      case 'backtrack':
        return upToHere(this.chosen(instruction, row, gaveUpAt));
      case 'error':
        return { row: here.row, sentence: `The query fails here. ${failure}` };
      case 'discard':
      case 'fail':
        return { row: row - partition.from, sentence: this.failed(beat) };
      default: {
        mapping.end = view.run.matches.end(match!);
        const attempt = inspector.path(mapping.end);
        if (beat.kind === 'match')
          return {
            row: null,
            attempt,
            sentence: this.matched(),
            measures: inspector.measures(),
            element: view.run.clause.syntax.pattern.span,
          };
        return {
          row: row > mapping.start ? here.row : null,
          attempt,
          sentence: this.skipped(row),
          condition: view.run.clause.syntax.spans.skip,
        };
      }
    }
  }

  waysLeft(choices: readonly { split: number; row: number }[]): Path[] {
    return choices.map(({ split, row }) => {
      const next = this.secondWay(this.inspector.view.run.clause.program.instructions[split]);
      if (next === 'end') return { ...this.inspector.path(row), remark: 'end the match here' };
      return row < this.inspector.partition.to
        ? this.inspector.path(row, next)
        : { ...this.inspector.path(row), remark: 'no row left' };
    });
  }

  private secondWay(split: Instruction): number | 'end' {
    return split.kind === 'split' ? firstTests(this.inspector.view.run.clause, split.otherwise)[0] : 'end';
  }

  private tested({ row, variable, outcome }: Beat, here: Pick<Told, 'row' | 'element'>): Told {
    const { inspector } = this;
    const check = inspector.check();
    const fits = outcome === true;
    return {
      ...here,
      sentence: inspector.verdict(check),
      check: check ?? undefined,
      condition: check?.span,
      rejected: fits ? undefined : inspector.view.run.clause.variables[variable].name,
      attempt: inspector.path(fits ? row + 1 : row),
    };
  }

  private deadEnd({ kind }: Instruction, row: number): string {
    if (kind === 'atStart') return '`^` holds only before the first row of the partition, so this way fails.';
    if (kind === 'atEnd')
      return `\`$\` holds only after the last row of the partition, and ${this.inspector.row(row)} is still to come.`;
    return 'The matcher has been at this place in the pattern on this row before, and failed from here, so it does not try again.';
  }

  private chosen(split: Instruction, row: number, gaveUpAt: number): string {
    const { inspector } = this;
    const { view, partition } = inspector;
    const construct = constructAt(view.run.clause, split.span);
    const text = quote(sourceAt(view.sql, split.span));
    let choice = `${text} takes its next ${construct.kind === 'permute' ? 'order' : 'branch'}`;
    if (construct.kind === 'repeat') {
      const where = row > inspector.mapping.start ? `after ${inspector.row(row - 1)}` : 'with no rows';
      choice = construct.isReluctant
        ? `the reluctant loop ${text} has to go on`
        : `the greedy loop ${text} stops ${where}`;
    }
    const next = this.secondWay(split);
    const then =
      next === 'end'
        ? 'nothing more is needed'
        : row < partition.to
          ? `${inspector.row(row)} is tried as ${inspector.name(next)} next`
          : `${inspector.name(next)} has to come next`;
    return row < gaveUpAt
      ? `The matcher backtracks and gives back ${inspector.rows(row, gaveUpAt)}: ${choice}, and ${then}.`
      : `${capitalize(choice)}, and ${then}.`;
  }

  private failed({ row, kind }: Beat): string {
    const { inspector } = this;
    const cause =
      kind === 'discard'
        ? 'The match would be empty, and this dialect has no empty matches'
        : 'Nothing is left to try';
    const then =
      row + 1 < inspector.partition.to
        ? `the search moves on to ${inspector.row(row + 1)}`
        : 'the search is over';
    return `${cause}, so no match starts at ${inspector.row(row)}, and ${then}.`;
  }

  private matched(): string {
    const { start, end, number } = this.inspector.mapping;
    if (start === end)
      return `The pattern is content with no rows at all, so match ${formatCount(number)} is an empty match at ${this.inspector.row(start)}.`;
    return `The pattern is complete: match ${formatCount(number)} is ${this.inspector.rows(start, end)}, and other ways are not tried.`;
  }

  private skipped(resume: number): string {
    const { inspector } = this;
    const { start, end } = inspector.mapping;
    const skip =
      start === end
        ? 'The search moves one row on after an empty match, so it'
        : `AFTER MATCH SKIP ${skipText(inspector.view.run.clause.skip)}`;
    if (resume <= start) return `${skip} has no later row of this match to resume at, which fails the query.`;
    if (resume >= inspector.partition.to) return `${skip} goes past the last row, and the search is over.`;
    const passed =
      resume > start + 1 ? `, and no attempt starts at ${inspector.rows(start + 1, resume)}` : '';
    return `${skip} resumes at ${inspector.row(resume)}${passed}.`;
  }
}
