import type { Edit } from '../../engine/span.ts';
import { setQuery, useWorkspace } from '../state/workspace.ts';
import { rangeOf, type Model } from './monaco.ts';

/** Keeps the text and the workspace the same. A change from outside is one step to undo. */
export function syncText(model: Model): () => void {
  model.onDidChangeContent(() => setQuery(model.getValue()));
  return useWorkspace.subscribe(({ query }, before) => {
    if (query === before.query || query === model.getValue()) return;
    const { span, text } = smallestEdit(model.getValue(), query);
    model.pushStackElement();
    model.pushEditOperations(null, [{ range: rangeOf(model, span), text }], () => null);
    model.pushStackElement();
  });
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
