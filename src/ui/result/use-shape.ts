import { useState } from 'react';
import type { GridShape } from '../../explain/grid-rows.ts';

/** The shape of the run whose rows have come, since the rows of one run must not stand under the headings of the next. */
export function useShapeOfAnswer(shape: GridShape, run: number, answeredRun: number | undefined): GridShape {
  const [shown, setShown] = useState({ run, shape });
  if (answeredRun === run && shown.run !== run) setShown({ run, shape });
  return shown.shape;
}
