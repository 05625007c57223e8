import type { Expression, IntervalLiteral } from '../../../engine/syntax/tree.ts';
import { mapOperands, nodesIn } from '../../../engine/syntax/walk.ts';
import { isNumeric } from '../../../engine/values/types.ts';
import { sql } from '../draft.ts';
import { asDays, convertOperands, readableLiteral, translateCast } from './conversions.ts';
import { reviewProduct, translateQuotient } from './division.ts';
import { translateCall } from './functions.ts';
import { timeGap, translateTimeArithmetic } from './times.ts';
import type { Translation } from './translation.ts';

/** A node is met before its operands, so what it puts around them lies outside their own changes. */
export function translateExpressions(translation: Translation): void {
  const nodes = nodesIn(
    translation.query,
    'binary',
    'call',
    'cast',
    'case',
    'in',
    'between',
    'distinctFrom',
    'like',
    'ilike',
    'is',
    'interval',
    'typedLiteral',
  );
  for (const node of nodes) {
    if (translation.isNative && node.kind !== 'call') continue;
    if (node.kind === 'binary' && !translation.meanings.of(node)) {
      translation.find('unknown', 'Rowex cannot tell the types here, and leaves this as it is.', node.span);
    }
    const operands: Expression[] = [];
    mapOperands(node, (operand) => (operands.push(operand), operand));
    if (node.kind === 'like' || node.kind === 'ilike') translateLike(node, translation);
    if (!translation.isNative) convertOperands(node, operands, translation);
    if (node.kind === 'binary') translateBinary(node, translation);
    else if (node.kind === 'call') translateCall(node, translation);
    else if (node.kind === 'cast') translateCast(node, translation);
    else if (node.kind === 'is') translateIs(node, translation);
    else if (node.kind === 'interval' || node.kind === 'typedLiteral') translateLiteral(node, translation);
  }
}

function translateBinary(node: Expression & { kind: 'binary' }, translation: Translation): void {
  const isOfLength = (): boolean =>
    timeGap(node, 'SECOND', translation) !== undefined ||
    [node.left, node.right].some((side) => translation.typeOf(side).kind === 'interval');
  if (node.operator === '*' && isNumeric(translation.typeOf(node)) && isOfLength()) asDays(node, translation);
  else if (node.operator === '/') translateQuotient(node, translation);
  else translateTimeArithmetic(node, translation);
  if (node.operator === '*') reviewProduct(node, translation);
  if (node.operator === '!=' && translation.isFor('flink')) {
    translation.change(
      translation.tokens(node.left.span.to, node.right.span.from)[0],
      '<>',
      'does not know `!=`.',
    );
  }
}

function translateLike(
  { kind, operands }: Expression & { operands: readonly Expression[] },
  translation: Translation,
): void {
  const [text, pattern, escape] = operands;
  const hasNoBackslash = pattern.kind === 'string' && !pattern.text.includes('\\');
  const needsEscape = !escape && !hasNoBackslash && !translation.isFor('trino');
  if (translation.isFor('flink') && pattern.kind === 'string' && !hasNoBackslash) {
    // With ESCAPE, its generated code does not compile.
    translation.find(
      'unknown',
      'Flink takes a backslash in LIKE for an escape in some patterns, and not in others. Use POSITION.',
      pattern.span,
    );
  } else if (needsEscape) {
    const piece = sql`REPLACE(${pattern}, '!', '!!') ESCAPE '!'`;
    translation.change(
      pattern.span,
      piece,
      'takes a backslash in LIKE for an escape, unless it is given another.',
      'mayDiffer',
    );
  }
  if (kind !== 'ilike' || translation.isFor('databricks')) return;
  translation.change(translation.tokens(text.span.to, pattern.span.from).at(-1)!, 'LIKE', 'has no ILIKE.');
  for (const side of [text, pattern]) translation.rewriter.replace(side.span, sql`LOWER(${side})`);
}

function translateIs({ operand, value, span }: Expression & { kind: 'is' }, translation: Translation): void {
  if (!translation.isFor('trino')) return;
  const words = translation.tokens(operand.span.to, span.to).filter(({ kind }) => kind === 'word');
  const last = words.at(-1)!;
  if (last.key === 'NULL') return;
  const isNegated = words.length === 3;
  const test =
    value === null
      ? `IS ${isNegated ? 'NOT ' : ''}NULL`
      : `IS ${isNegated ? '' : 'NOT '}DISTINCT FROM ${last.key}`;
  translation.change({ from: words[0].from, to: last.to }, test, `has no \`IS ${last.key}\`.`);
  if (operand.kind !== 'column') translation.rewriter.replace(operand.span, sql`(${operand})`);
}

function isPortable({ text, units, precision, span }: IntervalLiteral, translation: Translation): boolean {
  const digits = translation.isFor('flink') ? /^\d\d?$/ : /^\d+$/;
  const isQuoted = translation.textAt(span).includes("'") || translation.isFor('databricks');
  return (
    isQuoted && !precision && digits.test(text) && /^(YEAR|MONTH|DAY|HOUR|MINUTE|SECOND)$/.test(units.join())
  );
}

function translateLiteral(node: Expression, translation: Translation): void {
  const expr = translation.meanings.of(node);
  if (expr?.kind !== 'constant' || (node.kind === 'interval' && isPortable(node, translation))) return;
  const written = readableLiteral(expr.value, expr.type, translation);
  if (written === translation.textAt(node.span).toUpperCase()) return;
  const isKnown =
    node.kind === 'interval'
      ? translation.isFor('databricks') ||
        (/'\s*\w+(\s+TO\s+\w+)?$/i.test(translation.textAt(node.span)) && !/S$/.test(node.units[0]))
      : !/^DATETIME/i.test(translation.textAt(node.span));
  translation.change(node.span, written, `writes this as \`${written}\`.`, isKnown ? 'runs' : 'refused');
}
