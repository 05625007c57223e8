import { create } from 'zustand';
import type { Step } from '../../explain/steps/step.ts';

/** The step that the Step view shows, for the evaluations table in the pane below it. */
export const useCurrentStep = create<{ readonly step?: Step; readonly partition?: number }>(() => ({}));
