import type { IntervalLiteral, Name } from '../../syntax/tree.ts';
import { namesIn, nodesIn } from '../../syntax/walk.ts';
import { quote } from '../../wording.ts';
import type { Script } from '../dialect.ts';
import { remark, tokensAt, unsupported, type Remarks } from '../review.ts';
import { RESERVED_IN_FLINK } from './reserved.ts';

/** What Flink's parser turns down, anywhere in a script. */
export function* checkSpelling({ sql, statements }: Script): Remarks {
  for (const name of namesIn(statements)) yield* checkName(name, sql);
  // A watermark with too many digits has one clear meaning, so it draws only a caution.
  const watermarks = nodesIn(statements, 'createTable').map(({ watermark }) => watermark);
  const delays = new Set(nodesIn(watermarks, 'interval'));
  for (const node of nodesIn(statements, 'binary', 'cast', 'ilike', 'interval', 'match', 'aliased')) {
    if (node.kind === 'binary' && node.operator === '!=') {
      const tokens = tokensAt(sql, { from: node.left.span.to, to: node.right.span.from });
      const { from, to } = tokens.find(({ key }) => key === '!=')!;
      yield unsupported('Flink does not know `!=`. Write `<>`.', { from, to });
    } else if (node.kind === 'cast') {
      const [between] = tokensAt(sql, { from: node.operand.span.to, to: node.type.span.from });
      if (between.key === '::')
        yield unsupported('Flink does not know `::`. Write `CAST(value AS type)`.', node.span);
    } else if (node.kind === 'ilike') {
      yield unsupported("Flink has no ILIKE. Write `LOWER(text) LIKE '…'`.", node.span);
    } else if (node.kind === 'interval') {
      yield* checkUnits(node);
      if (!delays.has(node)) yield* checkLeadingDigits(node);
    } else if (node.kind === 'match' && node.input.kind === 'aliased') {
      yield unsupported(
        'Flink takes no alias before MATCH_RECOGNIZE. Remove it: inside the clause, columns go by pattern variable.',
        node.input.alias.name.span,
      );
    } else if (node.kind === 'aliased' && node.source.kind === 'match' && node.alias.columns) {
      yield unsupported(
        'Flink takes no list of columns after MATCH_RECOGNIZE. Name them in MEASURES, or in SELECT.',
        { from: node.alias.name.span.from, to: node.span.to },
      );
    }
  }
}

function* checkName({ text, isQuoted, span }: Name, sql: string): Remarks {
  if (sql[span.from] === '"') {
    yield unsupported(
      'Flink has no double quotes. Put a name in backticks, and text in single quotes.',
      span,
    );
  } else if (!isQuoted && RESERVED_IN_FLINK.has(text.toUpperCase())) {
    yield remark(
      'RESERVED_WORD',
      `${quote(text)} is a reserved word in Flink. Put it in backticks, or use another name.`,
      span,
    );
  }
}

function* checkUnits({ units, span }: IntervalLiteral): Remarks {
  if (units.length === 0) {
    yield unsupported("Flink needs the unit outside the quotes, as in `INTERVAL '5' MINUTE`.", span);
  } else if (units.some((unit) => /^M(ILLI|ICRO)/.test(unit))) {
    yield unsupported(
      "Flink's smallest unit is SECOND. Write a fraction, as in `INTERVAL '0.25' SECOND`.",
      span,
    );
  }
}

export function* checkLeadingDigits({ text, units, precision = 2, span }: IntervalLiteral): Remarks {
  const digits = /^[\s+-]*0*(\d*)/.exec(text)![1].length;
  if (digits <= precision || units.length === 0) return;
  const fixed = [`${units[0]}(${digits})`, ...units.slice(1)].join(' TO ');
  yield remark(
    'INTERVAL_PRECISION',
    `Flink refuses an interval with more than ${precision} leading digits unless the unit makes room. Write \`INTERVAL '${text}' ${fixed}\`, or use a larger unit.`,
    span,
  );
}
