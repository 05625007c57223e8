import { nodesIn } from '../../syntax/walk.ts';
import type { Dialect, Script } from '../dialect.ts';
import { checkForeignSpellings } from '../foreign-spellings.ts';
import { DIALECT_NAMINGS } from '../names.ts';
import { inTextOrder, type Remarks } from '../review.ts';
import { STANDARD } from '../standard.ts';
import { checkCalls, checkStandIn } from './call-checks.ts';
import { flinkCast, flinkTypeNamed } from './casts.ts';
import { cautions } from './cautions.ts';
import { checkClause } from './clause-checks.ts';
import { FLINK_FUNCTIONS, FLINK_SUBSTITUTES } from './functions.ts';
import { interpret } from './interpret.ts';
import { flinkArithmetic, flinkComparison, flinkConcatenation } from './operators.ts';
import { checkPattern } from './pattern-checks.ts';
import { checkQueries } from './query-checks.ts';
import { checkSpelling } from './spelling-checks.ts';

/** Apache Flink 2.2 in streaming mode: the running engine, where it differs from its manual. */
export const FLINK: Dialect = {
  ...DIALECT_NAMINGS.flink,
  objections: (script) => inTextOrder(objections(script)),
  cautions: (script) => inTextOrder(cautions(script)),
  interpret,
  isStreaming: true,
  skips: STANDARD.skips,
  defaultSkip: 'nextRow',
  hasEmptyMatches: false,
  checksOffsetsLate: true,
  isCaseSensitive: true,
  takesVendorHabits: false,
  isNullLowest: true,
  functions: FLINK_FUNCTIONS,
  substitutes: FLINK_SUBSTITUTES,
  typeNamed: flinkTypeNamed,
  cast: flinkCast,
  arithmetic: flinkArithmetic,
  comparison: flinkComparison,
  concatenation: flinkConcatenation,
};

function* objections({ sql, statements }: Script): Remarks {
  for (const definition of nodesIn(statements, 'createFunction')) yield* checkStandIn(definition);
  // A function in SQL stands in for a class, so Flink never sees its text.
  const seenByFlink = statements.filter(({ kind }) => kind !== 'createFunction');
  yield* checkSpelling({ sql, statements: seenByFlink });
  yield* checkForeignSpellings(sql, FLINK.title);
  yield* checkQueries({ sql, statements: seenByFlink });
  for (const { clause } of nodesIn(seenByFlink, 'match')) {
    yield* checkClause(clause, sql);
    yield* checkPattern(clause.pattern, sql);
    yield* checkCalls(clause);
  }
}
