import type { MatchClause } from '../syntax/tree.ts';
import { clausesIn, nodesIn } from '../syntax/walk.ts';
import {
  DATABRICKS_FUNCTIONS,
  DATABRICKS_SUBSTITUTES,
  databricksArithmetic,
  databricksTypeNamed,
} from './databricks-values.ts';
import type { Dialect, Script } from './dialect.ts';
import { checkForeignSpellings } from './foreign-spellings.ts';
import { DIALECT_NAMINGS } from './names.ts';
import {
  hasAlias,
  inTextOrder,
  innerAnchors,
  isAggregate,
  remark,
  unsupported,
  type Remarks,
} from './review.ts';
import { STANDARD } from './standard.ts';

/** The standard matcher within what the Databricks reference allows. Where that is silent, the standard holds. */
export const DATABRICKS: Dialect = {
  ...STANDARD,
  ...DIALECT_NAMINGS.databricks,
  objections: (script) => inTextOrder(objections(script)),
  skips: ['pastLastRow'],
  hasEmptyMatches: false,
  takesVendorHabits: false,
  isNullLowest: true,
  functions: DATABRICKS_FUNCTIONS,
  substitutes: DATABRICKS_SUBSTITUTES,
  typeNamed: databricksTypeNamed,
  arithmetic: databricksArithmetic,
};

const MEASURE_AGGREGATES = ['COUNT', 'SUM', 'AVG', 'MIN', 'MAX'];
const CLAUSE_FUNCTIONS = ['MATCH_NUMBER', 'CLASSIFIER', 'PREV', 'NEXT'];

function* objections({ sql, statements }: Script): Remarks {
  yield* checkForeignSpellings(sql, DATABRICKS.title);
  const clauses = clausesIn(statements);
  for (const clause of clauses) {
    yield* checkSubclauses(clause);
    yield* checkPattern(clause);
    yield* checkMeasures(clause, sql);
    yield* checkDefinitions(clause);
  }
  const mayUseThem = [
    ...clauses.flatMap(({ measures, definitions }) => [measures, definitions]),
    ...nodesIn(statements, 'createFunction'),
  ];
  const allowed = new Set(nodesIn(mayUseThem, 'call'));
  for (const call of nodesIn(statements, 'call')) {
    if (!CLAUSE_FUNCTIONS.includes(call.name) || allowed.has(call)) continue;
    yield remark(
      'MATCH_RECOGNIZE_FUNCTION_OUTSIDE_MATCH_RECOGNIZE',
      `${call.name} has a value only inside MATCH_RECOGNIZE. Make it a measure, and use its name here.`,
      call.span,
    );
  }
}

function* checkSubclauses({ partitionBy, rowsPerMatch, skip, spans }: MatchClause): Remarks {
  for (const { span } of partitionBy.filter(({ kind }) => kind !== 'column')) {
    yield remark(
      'MATCH_RECOGNIZE_PARTITION_BY_MUST_BE_COLUMN',
      'Databricks partitions by columns only. Compute this in a subquery, and partition by its name.',
      span,
    );
  }
  if (rowsPerMatch === 'omitEmpty') {
    yield unsupported(
      'Databricks has no OMIT EMPTY MATCHES. Remove it: empty matches are never output there.',
      spans.rowsPerMatch!,
    );
  }
  if (rowsPerMatch === 'withUnmatched') {
    yield unsupported(
      'Databricks has no WITH UNMATCHED ROWS. Add a variable with no definition as a last alternative, as in `(A B+ | OTHER)`.',
      spans.rowsPerMatch!,
    );
  }
  if (skip && !DATABRICKS.skips.includes(skip.to)) {
    yield unsupported(
      'Matches cannot overlap on Databricks. Write AFTER MATCH SKIP PAST LAST ROW.',
      spans.skip!,
    );
  }
  if (spans.within) {
    yield unsupported(
      'Databricks has no WITHIN. Put the limit in the definitions, as in `ts <= FIRST(ts) + INTERVAL 10 MINUTE`.',
      spans.within,
    );
  }
  if (spans.subsets) {
    yield unsupported(
      'Databricks has no SUBSET. Combine the variables where they are read, as in `COUNT(A.v) + COUNT(B.v)`.',
      spans.subsets,
    );
  }
}

function* checkPattern({ pattern }: MatchClause): Remarks {
  for (const { quantifierSpan } of nodesIn(pattern, 'repeat').filter(({ isReluctant }) => isReluctant)) {
    yield unsupported(
      'Databricks has no reluctant quantifiers. Remove the last `?`, and make the condition rule out the rows of the next variable.',
      quantifierSpan,
    );
  }
  for (const { span } of nodesIn(pattern, 'exclusion')) {
    yield unsupported('Databricks has no `{- -}`. Output these rows too, and drop them with WHERE.', span);
  }
  for (const { span } of innerAnchors(pattern)) {
    yield unsupported(
      'Databricks takes `^` only first in the pattern, and `$` only last. Move it there.',
      span,
    );
  }
}

function* checkMeasures(clause: MatchClause, sql: string): Remarks {
  const { measures, partitionBy, rowsPerMatch, keywordSpan } = clause;
  if (measures.length + partitionBy.length === 0 && rowsPerMatch === 'one') {
    yield remark(
      'MATCH_RECOGNIZE_EMPTY_MEASURES',
      'This clause would output no column. Add a measure, such as `MEASURES COUNT(*) AS n`.',
      keywordSpan,
    );
  }
  for (const { expression } of measures.filter((measure) => !hasAlias(sql, measure))) {
    yield remark(
      'MATCH_RECOGNIZE_MEASURES_MUST_BE_ALIASED',
      'Databricks needs `AS` and a name after each measure.',
      expression.span,
    );
  }
  for (const call of nodesIn(measures, 'call').filter((call) => isAggregate(call, STANDARD.functions))) {
    if (MEASURE_AGGREGATES.includes(call.name) && !call.isDistinct) continue;
    yield unsupported(
      `A measure on Databricks can use ${MEASURE_AGGREGATES.join(', ')}, without DISTINCT. For more, use ALL ROWS PER MATCH and group by MATCH_NUMBER() outside.`,
      call.span,
    );
  }
}

function* checkDefinitions({ definitions }: MatchClause): Remarks {
  for (const node of nodesIn(definitions, 'call', 'subquery')) {
    if (node.kind === 'subquery') {
      yield unsupported(
        'Databricks takes no subquery in DEFINE. Make its value a column of the input.',
        node.span,
      );
    } else if (isAggregate(node, STANDARD.functions)) {
      yield unsupported(
        `Databricks takes no aggregate in DEFINE. Make ${node.name} a measure and test it in WHERE, or count rows with a quantifier.`,
        node.span,
      );
    }
  }
}
