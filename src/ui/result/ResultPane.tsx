import { ChevronDown } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { plural } from '../../engine/wording.ts';
import type { GridShape } from '../../explain/grid-rows.ts';
import { Menu } from '../common/controls.tsx';
import { Panel } from '../common/Panel.tsx';
import { copy, download } from '../common/save.ts';
import { Grid } from '../grid/Grid.tsx';
import { useGridScroll } from '../grid/use-grid.ts';
import { engine, useAnswer } from '../state/engine.ts';
import { useOutcome, type Picture } from '../state/outcome.ts';
import { useWhereabouts } from '../state/whereabouts.ts';

const FORMATS = [
  { format: 'csv', title: 'CSV', extension: 'csv' },
  { format: 'json', title: 'JSON', extension: 'json' },
  { format: 'markdown', title: 'Markdown', extension: 'md' },
] as const;

export function ResultPane(): ReactNode {
  const picture = useOutcome((outcome) => outcome.picture);
  const isCurrent = useOutcome((outcome) => outcome.isCurrent);
  const isOutdated = useOutcome(({ activity }) => activity !== 'working') && !isCurrent;
  const shape = picture?.run.result;
  const header = (
    <>
      <h2>Result</h2>
      {shape && (
        <span className="aside">
          {isOutdated ? 'from the last query that ran' : plural(shape.rowCount, 'row')}
        </span>
      )}
      <span className="spacer" />
      <TakeAway run={shape && isCurrent ? picture.run.id : undefined} />
    </>
  );
  return (
    <Panel label="Result" className="result-pane" header={header} data-testid="result">
      <div className={`panel-body ${isCurrent ? '' : 'stale'}`} inert={isOutdated}>
        {shape && <ResultGrid picture={picture} shape={shape} />}
        {shape?.rowCount === 0 && (
          <p className="placeholder overlay">
            {picture?.scene?.matchCount === 0 ? 'No rows: the pattern matched nowhere.' : 'No rows.'}
          </p>
        )}
        {shape === null && (
          <p className="placeholder">No rows: the query fails while it runs. Pick a lane that works.</p>
        )}
      </div>
    </Panel>
  );
}

function ResultGrid({ picture, shape }: { readonly picture: Picture; readonly shape: GridShape }): ReactNode {
  const scroll = useGridScroll(shape.rowCount);
  const { answer, asked } = useAnswer('resultRows', {
    run: picture.run.id,
    clause: picture.scene?.clause ?? 0,
    range: scroll.range,
  });
  // Rows of the run before must not be drawn under the new run's headings.
  const [shown, setShown] = useState({ run: picture.run.id, shape });
  if (asked?.run === picture.run.id && shown.run !== asked.run) setShown({ run: asked.run, shape });

  const whereabouts = useWhereabouts('result');
  const { reveal } = scroll;
  useEffect(() => {
    if (whereabouts?.resultRow !== undefined) reveal(whereabouts.resultRow);
  }, [whereabouts, reveal]);
  return (
    <Grid
      label="Rows of the result"
      pane="result"
      shape={shown.shape}
      scroll={scroll}
      page={answer}
      noteTitle="match"
    />
  );
}

function TakeAway({ run }: { readonly run: number | undefined }): ReactNode {
  const [report, setReport] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setReport(''), 4000);
    return () => clearTimeout(timer);
  }, [report]);

  const fileAs = async (format: (typeof FORMATS)[number]['format']): Promise<Blob> => {
    const file = await engine.ask('resultFile', { run: run!, format });
    if (!file) throw new Error('The result has changed.');
    return file;
  };
  const copies = FORMATS.map(({ format, title }) => ({
    label: `Copy as ${title}`,
    onSelect: () =>
      void copy(fileAs(format)).then(
        () => setReport(`Copied as ${title}`),
        () => setReport('The browser refused to copy. Download it instead.'),
      ),
  }));
  const downloads = FORMATS.map(({ format, title, extension }) => ({
    label: `Download as ${title}`,
    onSelect: () =>
      void fileAs(format).then(
        (file) => download(file, `result.${extension}`),
        (error: Error) => setReport(error.message),
      ),
  }));
  return (
    <>
      <output className="aside">{report}</output>
      <Menu groups={[copies, downloads]}>
        <button className="quiet-button" disabled={run === undefined}>
          Copy <ChevronDown size={13} aria-hidden />
        </button>
      </Menu>
    </>
  );
}
