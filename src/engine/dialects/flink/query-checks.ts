import type { Call, Expression, Select, WindowSpec } from '../../syntax/tree.ts';
import { nodesIn } from '../../syntax/walk.ts';
import type { Script } from '../dialect.ts';
import { tokensAt, unsupported, type Remarks } from '../review.ts';

/** What Flink refuses in the query around the clause. */
export function* checkQueries({ sql, statements }: Script): Remarks {
  for (const { span } of nodesIn(statements, 'derived').filter(({ span }) => /^v/i.test(sql[span.from]))) {
    yield unsupported('Flink needs brackets round VALUES in FROM.', span);
  }
  for (const { name, orderBy, ignoresNulls, span } of nodesIn(statements, 'call')) {
    if (name === 'LAG' && ignoresNulls)
      yield unsupported(
        'Flink takes IGNORE NULLS after LAG, but does not act on it. Filter those rows out first.',
        span,
      );
    if (orderBy)
      yield unsupported(
        `Flink refuses or ignores an order for ${name}. Remove it: values come in the order of the stream.`,
        span,
      );
  }
  const bounded = new Set(nodesIn(statements, 'binary').flatMap(boundedAbove));
  for (const select of nodesIn(statements, 'select')) yield* checkWindows(select, bounded, sql);
}

/** The column's name or the call, if this is `rank <= n` or the like. */
function boundedAbove({ operator, left, right }: Expression & { kind: 'binary' }): (string | Expression)[] {
  if (!['=', '<', '<='].includes(operator) || right.kind !== 'number') return [];
  return [left.kind === 'column' ? left.name.text : left];
}

function* checkWindows(select: Select, bounded: ReadonlySet<string | Expression>, sql: string): Remarks {
  const { items, qualify, windows = [] } = select;
  const roots = [items, qualify];
  const ofSubqueries = new Set(nodesIn(nodesIn(roots, 'subquery'), 'call'));
  const shapes = new Set<string>();
  for (const call of nodesIn(roots, 'call')) {
    if (!call.over || ofSubqueries.has(call)) continue;
    const alias = items.find(({ expression }) => expression === call)?.alias?.text ?? '';
    if (bounded.has(call) || bounded.has(alias)) {
      // The top rows of each partition have an operator of their own, which takes any order.
      if (call.name === 'ROW_NUMBER' && call.over.orderBy.length > 0) continue;
      if (call.name.endsWith('RANK'))
        yield unsupported(`Flink cannot keep the top rows by ${call.name}. Use ROW_NUMBER.`, call.span);
    }
    const base = windows.find(({ name }) => name.text === call.over?.base?.text)?.window;
    const orderBy = [...(base?.orderBy ?? []), ...call.over.orderBy];
    const window = { ...(base ?? call.over), orderBy, frame: call.over.frame ?? base?.frame };
    yield* checkWindow(call, window);
    const shape = tokensAt(sql, window.span)
      .map(({ key, text }) => key || text)
      .join(' ');
    if (shapes.add(shape).size > 1) {
      yield unsupported(
        'Flink needs the same window for every OVER of one SELECT. Compute this one in a subquery.',
        call.over.span,
      );
    }
  }
}

function* checkWindow({ name, span }: Call, { orderBy, frame }: WindowSpec): Remarks {
  if (orderBy.length !== 1 || orderBy[0].isDescending) {
    const wayRound =
      name === 'ROW_NUMBER'
        ? 'Any other order needs a filter for the top rows, such as `<= 3`.'
        : 'For a whole partition, join with a GROUP BY.';
    yield unsupported(`On a stream, OVER needs one ascending ORDER BY key. ${wayRound}`, span);
  } else if (frame && (frame.bounds[1].side !== 0 || frame.unit === 'GROUPS')) {
    yield unsupported('On a stream, a frame is ROWS or RANGE, and ends at CURRENT ROW.', span);
  }
}
