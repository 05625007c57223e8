import { useOutcome, type Picture } from '../state/outcome.ts';

/** The run that can be taken elsewhere, or whether one is on its way. */
export function useResult(): { readonly picture?: Picture; readonly isWorking: boolean } {
  const picture = useOutcome((outcome) =>
    outcome.isCurrent && outcome.picture?.run.result ? outcome.picture : undefined,
  );
  return { picture, isWorking: useOutcome(({ activity }) => activity === 'working') };
}
