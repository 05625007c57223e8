import type { Progress, Work } from '../engine/work.ts';

/** Work that is done once. Whoever asks carries it on from where it stands, so no effort is lost if one gives up. */
export function sharedWork<T>(start: () => Work<T>): () => Work<T> {
  let work: Work<T> | undefined;
  let step: IteratorResult<Progress, T> | undefined;
  return function* () {
    while (!step?.done) {
      step = (work ??= start()).next();
      if (!step.done) yield step.value;
    }
    return step.value;
  };
}
