import { X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { TARGET_NAMES, TARGET_TITLES, type TargetName } from '../../workspace/export/targets/names.ts';
import { IconButton, Switch } from '../common/controls.tsx';
import { useAnswer } from '../state/engine.ts';
import { useWorkspace } from '../state/workspace.ts';
import { ExportView, type Contents } from './ExportView.tsx';
import { useResult } from './use-result.ts';

const TARGET_OPTIONS = TARGET_NAMES.map((value) => ({ value, label: TARGET_TITLES[value] }));
const CONTENTS_OPTIONS = [
  { value: 'script', label: 'With the data' },
  { value: 'query', label: 'Query alone' },
] as const;

export default function ExportDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current!.showModal(), []);
  const dialect = useWorkspace((workspace) => workspace.dialect);
  const [target, setTarget] = useState<TargetName>(dialect === 'standard' ? 'flink' : dialect);
  const [contents, setContents] = useState<Contents>('script');
  const { picture, isWorking } = useResult();
  const address = picture ? { run: picture.run.id, target } : null;
  const { answer, isCurrent } = useAnswer('exported', address);
  return (
    <dialog
      ref={dialog}
      className="export-dialog"
      aria-labelledby="export-title"
      closedby="any"
      onClose={onClose}
    >
      <div className="export-head">
        <h2 id="export-title">Export</h2>
        <Switch label="Engine" options={TARGET_OPTIONS} value={target} onChange={setTarget} />
        <Switch label="Contents" options={CONTENTS_OPTIONS} value={contents} onChange={setContents} />
        <IconButton icon={X} label="Close" onClick={() => dialog.current!.close()} />
      </div>
      {picture && address && answer && isCurrent ? (
        <ExportView
          key={`${target} ${contents}`}
          address={address}
          exported={answer}
          contents={contents}
          sql={picture.sql}
        />
      ) : (
        <p className="export-waiting aside">
          {picture || isWorking
            ? `Trying the query for ${TARGET_TITLES[target]}…`
            : 'An export gives the rows on the screen, so the query must run here first.'}
        </p>
      )}
    </dialog>
  );
}
