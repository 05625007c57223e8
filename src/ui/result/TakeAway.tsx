import { Download } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Menu } from '../common/controls.tsx';
import { copy, download } from '../common/save.ts';
import { engine } from '../state/engine.ts';

const FORMATS = [
  { format: 'csv', title: 'CSV', extension: 'csv' },
  { format: 'json', title: 'JSON', extension: 'json' },
  { format: 'markdown', title: 'Markdown', extension: 'md' },
] as const;

/** Copies or downloads the result of a run. */
export function TakeAway({ run }: { readonly run: number | undefined }): ReactNode {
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
        <button className="quiet-button" aria-label="Copy or save" disabled={run === undefined}>
          <Download size={14} aria-hidden /> <span className="when-wide">Copy or save</span>
        </button>
      </Menu>
    </>
  );
}
