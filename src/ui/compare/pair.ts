import { create } from 'zustand';
import type { PairSummary } from '../../worker/questions/compare.ts';

/** The pair that the Compare view shows, for the two results in the panes below it. */
export const usePair = create<{ readonly pair?: PairSummary }>(() => ({}));
