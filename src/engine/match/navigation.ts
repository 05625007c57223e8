import { evaluatorOf, type Environment, type PatternExpr } from '../compile/evaluate.ts';
import { partsOf, type Aggregate, type Clause, type Navigation } from '../compile/plan.ts';
import { QueryError, locate } from '../errors.ts';
import type { Evaluator } from '../values/operation.ts';
import { NO_ROW, type Folding, type MatchSoFar } from './match-so-far.ts';

/**
 * The environment of DEFINE and MEASURES. An expression's row is the current row of the match,
 * or `NO_ROW` for an empty match.
 */
export function patternEnvironment(clause: Clause, base: Environment, match: MatchSoFar): Environment {
  const names = clause.variables.map(({ name }) => name);
  const pattern = (expr: PatternExpr): Evaluator => {
    switch (expr.kind) {
      case 'matchNumber':
        return () => match.number;
      case 'matchRowtime':
        return () => match.time;
      case 'classifier':
        return (row) => names[match.variableAt(row)] ?? null;
      case 'navigation':
        return navigator(expr, evaluatorOf(expr.argument, environment), match);
      case 'aggregate': {
        const { set, isFinal } = expr.over!;
        const upTo = match.aggregator(set, foldingOf(expr, environment));
        return isFinal ? () => upTo(match.end - 1) : upTo;
      }
    }
  };
  const environment = { ...base, pattern };
  return environment;
}

/** For each variable, its condition ready to run, and the units of work that a test costs. */
export function conditionsOf(
  clause: Clause,
  base: Environment,
  match: MatchSoFar,
): { conditions: Evaluator[]; costs: number[] } {
  const environment = patternEnvironment(clause, base, match);
  return {
    conditions: clause.variables.map(({ condition }) =>
      condition ? evaluatorOf(condition, environment) : () => true,
    ),
    costs: clause.variables.map(({ condition }) => (condition ? partsOf(condition).length : 0)),
  };
}

export function foldingOf(
  { fold, args, filter, isDistinct, span }: Aggregate,
  environment: Environment,
): Folding {
  const [value, extra = (): null => null] = args.map((arg) => evaluatorOf(arg, environment));
  const step: Folding['fold']['step'] = (state, next, other) => {
    try {
      return fold.step(state, next, other);
    } catch (error) {
      throw locate(error, 'runtime', span);
    }
  };
  return {
    fold: { ...fold, step },
    value,
    extra,
    filter: filter && evaluatorOf(filter, environment),
    isDistinct,
  };
}

function navigator(
  { set, from, offset, shift, isFinal, span }: Navigation,
  argument: Evaluator,
  match: MatchSoFar,
): Evaluator {
  if (offset < 0) {
    return () => {
      throw new QueryError(
        'runtime',
        'BAD_OFFSET',
        'A negative offset fails the job when it is first used. Write 0 or more.',
        span,
      );
    };
  }
  const readFrom: Evaluator =
    shift === 0
      ? (row) => (row === NO_ROW ? null : argument(row))
      : (row) => {
          const target = row + shift;
          const { partition } = match;
          return row === NO_ROW || target < partition.from || target >= partition.to
            ? null
            : argument(target);
        };
  if (from === 'current') return readFrom;
  const find = match.finder(set, from, offset);
  return isFinal ? () => readFrom(find(match.end - 1)) : (row) => readFrom(find(row));
}
