import type { NamedTable } from '../../../engine/compile/given-tables.ts';
import type { Expression } from '../../../engine/syntax/tree.ts';
import { nodesIn } from '../../../engine/syntax/walk.ts';
import { valueAt } from '../../../engine/values/column.ts';
import { BIGINT } from '../../../engine/values/types.ts';
import type { Translation } from './translation.ts';

const INTEGER_BOUND = 2 ** 31;

/**
 * Rowex computes with INTEGER in 64 bits, where Flink wraps round and the others fail. A CAST on every sum
 * would bury the query, so there is one only where the numbers at hand are large enough to matter.
 */
export function widenIntegers(translation: Translation, tables: readonly NamedTable[]): void {
  if (translation.source.isStreaming) return;
  const largest = largestInteger(tables);
  const rowCount = Math.max(1, ...tables.map(({ table }) => table.rowCount));
  const bound = (node: Expression): number => {
    if (node.kind === 'number') return Number(node.text);
    if (node.kind === 'call' && node.name === 'SUM') return bound(node.args[0]) * rowCount;
    if (node.kind === 'call' && node.args.length > 0) return Math.max(...node.args.map(bound));
    if (node.kind === 'case') return Math.max(largest, ...node.branches.map(({ result }) => bound(result)));
    if (node.kind !== 'binary') return 'operand' in node ? bound(node.operand) : largest;
    return node.operator === '*'
      ? bound(node.left) * bound(node.right)
      : bound(node.left) + bound(node.right);
  };
  for (const node of nodesIn(translation.query, 'binary', 'call')) {
    const computes =
      node.kind === 'binary'
        ? '+-*'.includes(node.operator)
        : node.name === 'SUM' && translation.isFor('flink');
    if (!computes || translation.typeOf(node).kind !== 'bigint' || bound(node) < INTEGER_BOUND) continue;
    const operand = node.kind === 'binary' ? node.left : node.args[0];
    if (operand.kind === 'column' && translation.typeOf(operand).kind === 'bigint') continue;
    translation.change(
      operand.span,
      translation.cast(operand, BIGINT),
      'computes with INTEGER in 32 bits, which may be too few here.',
      'mayDiffer',
    );
  }
}

function largestInteger(tables: readonly NamedTable[]): number {
  let largest = 0;
  for (const { fields, columns, rowCount } of tables.map(({ table }) => table)) {
    for (const column of columns.filter((_, index) => fields[index].type.kind === 'integer')) {
      for (let row = 0; row < rowCount; row++)
        largest = Math.max(largest, Math.abs(Number(valueAt(column, row))));
    }
  }
  return largest;
}
