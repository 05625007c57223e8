// The standard's definition of a match, written as plainly as possible: list every way in which a
// pattern can take rows, in order of preference, and keep the first. It shares no code with the engine.

function permutations(items) {
  if (items.length <= 1) return [items];
  return items.flatMap((item, i) => permutations(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));
}

/** Yields each list of labels that extends `labels` by one way through `pattern`. */
function* ways(pattern, labels, attempt) {
  attempt.tick();
  const row = attempt.start + labels.length;
  switch (pattern.kind) {
    case 'variable':
      if (row < attempt.rowCount && attempt.fits([...labels, pattern.name])) yield [...labels, pattern.name];
      break;
    case '()':
    case '^':
    case '$':
      if (pattern.kind === '()' || row === (pattern.kind === '^' ? 0 : attempt.rowCount)) yield labels;
      break;
    case 'sequence':
      yield* inSequence(pattern.items, labels, attempt);
      break;
    case 'alternation':
      for (const item of pattern.items) yield* ways(item, labels, attempt);
      break;
    case 'permute':
      for (const order of permutations(pattern.items)) yield* inSequence(order, labels, attempt);
      break;
    case 'repeat':
      yield* repeated(pattern, 0, labels, attempt);
  }
}

function* inSequence([first, ...rest], labels, attempt) {
  if (!first) yield labels;
  else for (const next of ways(first, labels, attempt)) yield* inSequence(rest, next, attempt);
}

function* repeated(pattern, count, labels, attempt) {
  const { body, min, max, isReluctant } = pattern;
  if (count >= min && isReluctant) yield labels;
  if (count < max) {
    for (const next of ways(body, labels, attempt)) {
      const endsTheLoop = next.length === labels.length && count + 1 >= min;
      if (endsTheLoop) yield next;
      else yield* repeated(pattern, count + 1, next, attempt);
    }
  }
  if (count >= min && !isReluctant) yield labels;
}

export class TooSlow extends Error {}

/**
 * Gives the matches as `{ start, labels }`, or `'error'` where the skip fails.
 * `conditions[name]` is asked about `{ rows, start, labels, number }`, where the last label is under test.
 */
export function naiveMatches({ rows, pattern, conditions, skip, within }) {
  const matches = [];
  let steps = 0;
  const tick = () => {
    if (++steps > 30_000) throw new TooSlow();
  };
  for (let start = 0; start < rows.length;) {
    const fits = (labels) => {
      const isInTime =
        within === null || rows[start + labels.length - 1].second - rows[start].second <= within;
      return isInTime && conditions[labels.at(-1)]({ rows, start, labels, number: matches.length + 1 });
    };
    const { value: labels } = ways(pattern, [], { start, rowCount: rows.length, fits, tick }).next();
    if (labels) matches.push({ start, labels });
    const distance = labels?.length ? skipDistance(skip, labels) : 1;
    if (distance <= 0) return 'error';
    start += distance;
  }
  return matches;
}

function skipDistance(skip, labels) {
  if (skip === 'PAST LAST ROW') return labels.length;
  if (skip === 'TO NEXT ROW') return 1;
  const [, end, name] = skip.split(' ');
  return end === 'FIRST' ? labels.indexOf(name) : labels.lastIndexOf(name);
}
