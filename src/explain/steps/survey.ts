import { QueryError } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import { Budget } from '../../engine/match/budget.ts';
import { Matches } from '../../engine/match/matches.ts';
import type { Observer } from '../../engine/match/observer.ts';
import { BLANK, countsOf, type Attempt } from '../../engine/match/stream/attempt.ts';
import type { Work } from '../../engine/work.ts';
import type { ClauseView } from '../clause-view.ts';
import { perObject } from '../memo.ts';
import { sharedWork } from '../shared-work.ts';

/** How often a variable was tried, by outcome. */
export interface Tally {
  true: number;
  false: number;
  null: number;
}

/** What a second, observed run of a clause saw in all its partitions. */
export interface Survey {
  /** By variable. */
  readonly tallies: readonly Tally[];
  /** The start of the attempt that took the most rows. */
  longestStart: number;
  /** How many partitions began with a row on which a condition was NULL. */
  nullOnFirstRow: number;
  /** On a stream, the first attempts that failed or expired after a greedy variable had taken rows to spare. */
  readonly greedyLosers: Attempt[];
  /** False if the budget ran out, or the query failed, before the last row. */
  isComplete: boolean;
}

const SURVEY_BUDGET = 0.4;
const MOST_LOSERS = 50;

function* survey({ run }: ClauseView): Work<Survey> {
  const found: Survey = {
    tallies: run.clause.variables.map(() => ({ true: 0, false: 0, null: 0 })),
    longestStart: 0,
    nullOnFirstRow: 0,
    greedyLosers: [],
    isComplete: false,
  };
  const budget = new Budget(LIMITS.matchingWork * SURVEY_BUDGET);
  let [start, longest, uncountedFirstRow] = [0, 0, 0];
  const count = (variable: number, row: number, outcome: boolean | null): void => {
    const tally = found.tallies[variable];
    if (outcome === true) {
      tally.true++;
      if (row - start >= longest) [longest, found.longestStart] = [row - start + 1, start];
    } else if (outcome === false) tally.false++;
    else {
      tally.null++;
      if (row === uncountedFirstRow)
        [found.nullOnFirstRow, uncountedFirstRow] = [found.nullOnFirstRow + 1, -1];
    }
  };
  const { instructions } = run.clause.program;
  const observer: Observer = {
    attempt: (row) => (start = row),
    test: (at, row, outcome) => {
      const instruction = instructions[at];
      if (instruction.kind === 'test' && typeof outcome !== 'string')
        count(instruction.variable, row, outcome);
    },
    deadEnd: () => {},
    backtrack: () => {},
    match: () => {},
  };
  const noteLoser = (_arrival: number, attempt: Attempt): void => {
    if (found.greedyLosers.length === MOST_LOSERS) return;
    const { steps } = run.clause.stream!;
    if (
      countsOf(attempt, steps.length).some(
        (taken, variable) => steps[variable].isHungry && taken > steps[variable].min,
      )
    )
      found.greedyLosers.push(attempt);
  };
  const search = run.stream ? undefined : run.search(budget, observer);
  try {
    for (let partition = 0; partition < run.partitionCount; partition++) {
      uncountedFirstRow = run.bounds[partition];
      if (search) yield* search.findAll(run.partition(partition), run.clause.skip, new Matches());
      else {
        yield* run.stream!.observe(
          partition,
          {
            failed: noteLoser,
            expired: noteLoser,
            test: (_, attempt, row, variable, outcome) => {
              start = attempt === BLANK ? row : attempt.start;
              count(variable, row, outcome);
            },
          },
          budget,
        );
      }
      if (partition % 100 === 99) yield { stage: 'matching', fraction: partition / run.partitionCount };
    }
    found.isComplete = true;
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
  }
  return found;
}

const surveys = perObject((view: ClauseView) => sharedWork(() => survey(view)));

export function surveyOf(view: ClauseView): Work<Survey> {
  return surveys(view)();
}
