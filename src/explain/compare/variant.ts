import { DIALECT_NAMES, DIALECT_NAMINGS, type DialectName } from '../../engine/dialects/names.ts';
import { applyEdit, applyEdits } from '../../engine/span.ts';
import { SECOND } from '../../engine/values/calendar.ts';
import { readerOf } from '../../engine/values/column.ts';
import { isMoment } from '../../engine/values/types.ts';
import { flexibleRepeats } from '../choices.ts';
import type { ClauseView } from '../clause-view.ts';
import { flipGreed, setWithin, sourceAt } from '../edits.ts';
import type { RunView } from '../run-view.ts';
import { strategiesOf } from '../strategies.ts';
import type { Comparison } from './comparison.ts';

/** The right side of a comparison: a query and how to run it. */
export interface Variant {
  readonly sql: string;
  readonly dialect: DialectName;
  readonly delay?: number;
  /** The comparison with its defaults filled in. */
  readonly comparison: Comparison;
  readonly labels: readonly [left: string, right: string];
  /** What else could be picked for this kind of comparison. */
  readonly options: readonly { readonly label: string; readonly comparison: Comparison }[];
  /** The comparison that gives today's left side, once the right side is the user's. */
  readonly reverse: Comparison;
  /** Why this kind of comparison has nothing to show for this query. */
  readonly obstacle?: string;
}

type Of<Kind> = Extract<Comparison, { kind: Kind }>;
type Change = Pick<Variant, 'comparison' | 'labels' | 'reverse'> & Partial<Variant>;

export function variantOf(run: RunView, clause: number, comparison: Comparison): Variant {
  const same = { sql: run.sql, dialect: run.options.dialect.name, delay: run.options.delay, options: [] };
  const view = run.clauses[clause];
  switch (comparison.kind) {
    case 'greediness':
      return { ...same, ...flipped(view, comparison) };
    case 'skip':
      return { ...same, ...skipping(run, view, comparison) };
    case 'within':
      return { ...same, ...limited(view, comparison) };
    case 'dialect':
      return { ...same, ...translated(same.dialect, comparison) };
    case 'delay':
      return { ...same, ...delayed(view, comparison) };
    case 'query':
      return {
        ...same,
        sql: comparison.query,
        comparison,
        labels: ['your query', 'the second query'],
        reverse: { kind: 'query', query: run.sql },
      };
  }
}

function flipped({ run, sql }: ClauseView, wanted: Of<'greediness'>): Change {
  const repeats = flexibleRepeats(run.clause.syntax.pattern);
  const quantifier =
    wanted.quantifier !== undefined && wanted.quantifier < repeats.length ? wanted.quantifier : undefined;
  const comparison = { kind: wanted.kind, quantifier };
  const chosen = quantifier === undefined ? repeats : [repeats[quantifier]];
  if (chosen.length === 0) {
    return {
      comparison,
      reverse: comparison,
      labels: ['your query', 'the same'],
      obstacle:
        'The pattern has no quantifier with a choice of length, such as `+` or `*`, so greedy and reluctant are the same.',
    };
  }
  const label = (isFlipped: boolean): string => {
    const kinds = new Set(
      chosen.map(({ isReluctant }) => (isReluctant !== isFlipped ? 'reluctant' : 'greedy')),
    );
    if (chosen.length > 1)
      return kinds.size === 1 ? `all ${[...kinds][0]}` : isFlipped ? 'all flipped' : 'as written';
    const text = sourceAt(sql, chosen[0].span);
    return `${!isFlipped ? text : chosen[0].isReluctant ? text.slice(0, -1) : `${text}?`} ${[...kinds][0]}`;
  };
  const each = repeats.map(({ span }, index) => ({
    label: `flip ${sourceAt(sql, span)}`,
    comparison: { kind: wanted.kind, quantifier: index },
  }));
  const options =
    repeats.length > 1 ? [{ label: 'flip all', comparison: { kind: wanted.kind } }, ...each] : [];
  return {
    sql: applyEdits(sql, chosen.map(flipGreed)),
    comparison,
    reverse: comparison,
    labels: [label(false), label(true)],
    options,
  };
}

function skipping({ options }: RunView, { run, sql }: ClauseView, { kind, strategy }: Of<'skip'>): Change {
  const strategies = strategiesOf(run.clause, sql, options.dialect.skips);
  const own = strategies.find(({ isOwn }) => isOwn)!;
  const others = strategies.filter(({ isOwn }) => !isOwn);
  const chosen = others.find(({ text }) => text === strategy) ?? others.at(0) ?? own;
  return {
    sql: applyEdit(sql, chosen.edit),
    comparison: { kind, strategy: chosen.text },
    reverse: { kind, strategy: own.text },
    labels: [own.text, chosen.text],
    options: others.map(({ text }) => ({ label: text, comparison: { kind, strategy: text } })),
    obstacle: others.length === 0 ? `${options.dialect.title} has no other skip strategy.` : undefined,
  };
}

function limited({ run, sql }: ClauseView, { kind, seconds: wanted }: Of<'within'>): Change {
  const { within, syntax, orderBy, inputFields } = run.clause;
  const own = within && !within.isInMonths ? Number(within.length) / SECOND : null;
  const seconds = wanted !== undefined ? wanted : syntax.within ? null : tellingLimit();
  const edit = setWithin(syntax, sql, seconds);
  const labels = [syntax.spans.within ? sourceAt(sql, syntax.spans.within) : '', edit.text].map(
    (text) => text.trim().replace(/interval |'|\(\d+\)/gi, '') || 'no WITHIN',
  );
  return {
    sql: applyEdit(sql, edit),
    comparison: { kind, seconds },
    reverse: { kind, seconds: own },
    labels: [labels[0], labels[1]],
  };

  /** Three quarters of the first long match, so that the limit bites. */
  function tellingLimit(): number {
    if (orderBy.length === 0 || !isMoment(inputFields[orderBy[0].column].type)) return 60;
    const timeAt = readerOf(run.rows.column(orderBy[0].column));
    const lengths = Array.from(
      { length: Math.min(100, run.matches.count) },
      (_, match) =>
        Number(timeAt(Math.max(run.matches.start(match), run.matches.end(match) - 1))) -
        Number(timeAt(run.matches.start(match))),
    );
    const limit = (0.75 * Math.max(0, ...lengths)) / SECOND;
    const unit = [86_400, 3_600, 60].find((size) => limit >= size) ?? 1;
    return Math.floor(limit / unit) * unit || 1;
  }
}

function translated(own: DialectName, { kind, dialect: wanted }: Of<'dialect'>): Change {
  const others = DIALECT_NAMES.filter((name) => name !== own);
  const dialect = others.find((name) => name === wanted) ?? others[0];
  return {
    dialect,
    comparison: { kind, dialect },
    reverse: { kind, dialect: own },
    labels: [DIALECT_NAMINGS[own].title, DIALECT_NAMINGS[dialect].title],
    options: others.map((name) => ({
      label: DIALECT_NAMINGS[name].title,
      comparison: { kind, dialect: name },
    })),
  };
}

function delayed({ run: { stream } }: ClauseView, { kind, seconds: wanted }: Of<'delay'>): Change {
  if (stream?.timeKind !== 'event') {
    return {
      comparison: { kind },
      reverse: { kind },
      labels: ['your query', 'the same'],
      obstacle: 'A watermark delay matters only on Flink, with the rows ordered by event time.',
    };
  }
  const { delay: own, smallestDelay } = stream.arrivals;
  const seconds = wanted ?? (own.seconds < smallestDelay ? smallestDelay : Math.max(0, smallestDelay - 1));
  return {
    delay: seconds,
    comparison: { kind, seconds },
    reverse: { kind, seconds: own.seconds },
    labels: [`delay ${own.seconds} s`, `delay ${seconds} s`],
  };
}
