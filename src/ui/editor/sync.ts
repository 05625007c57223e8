import type { Edit } from '../../engine/span.ts';
import { documentNumber, keepSnapshot, setQuery, useWorkspace } from '../state/workspace.ts';
import { modelOf, rangeOf, type Model } from './monaco.ts';

const LONGEST_TRIFLE = 60;

/** A text that stays the same as the workspace's. A change from outside is one step to undo. */
export function queryModel(): Model {
  const model = modelOf(useWorkspace.getState().query);
  let shownDocument = documentNumber();
  model.onDidChangeContent(({ isFlush, isUndoing, changes }) => {
    const { query } = useWorkspace.getState();
    if (isFlush || query === model.getValue()) return;
    // Undo does not survive a reload, so a query that is typed or pasted over goes to the recent list.
    if (
      !isUndoing &&
      changes.some(({ rangeLength }) => rangeLength > Math.max(LONGEST_TRIFLE, query.length / 2))
    )
      keepSnapshot();
    setQuery(model.getValue());
  });
  useWorkspace.subscribe(({ query }, before) => {
    if (shownDocument !== documentNumber()) {
      shownDocument = documentNumber();
      // Undo must not bring a query that belongs to other tables.
      model.setValue(query);
    } else if (query !== before.query && query !== model.getValue()) {
      const { span, text } = smallestEdit(model.getValue(), query);
      model.pushStackElement();
      model.pushEditOperations(null, [{ range: rangeOf(model, span), text }], () => null);
      model.pushStackElement();
    }
  });
  return model;
}

export function smallestEdit(before: string, after: string): Edit {
  // Compared by code point, so that the edit never splits a surrogate pair.
  const [old, fresh] = [Array.from(before), Array.from(after)];
  const shared = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shared && old[head] === fresh[head]) head++;
  while (head + tail < shared && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const from = old.slice(0, head).join('').length;
  const kept = old.slice(old.length - tail).join('').length;
  return { span: { from, to: before.length - kept }, text: after.slice(from, after.length - kept) };
}
