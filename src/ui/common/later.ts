import { lazy, type ComponentType, type LazyExoticComponent } from 'react';
import { useOutcome } from '../state/outcome.ts';

/** A large table must not keep the rest of the page waiting for longer than this, in milliseconds. */
const LONGEST_WAIT = 1000;
/** Time for the result's rows to be fetched and drawn. */
const DRAWING_TIME = 60;

const firstResult = new Promise<void>((resolve) => {
  setTimeout(resolve, LONGEST_WAIT);
  const unsubscribe = useOutcome.subscribe(({ activity }) => {
    if (activity === 'working') return;
    unsubscribe();
    setTimeout(resolve, DRAWING_TIME);
  });
});

/** Like `lazy`, for a component that is on the page from the start, but whose code the first result goes ahead of. */
export function later<Props>(
  load: () => Promise<ComponentType<Props>>,
): LazyExoticComponent<ComponentType<Props>> {
  return lazy(async () => ({ default: await firstResult.then(load) }));
}
