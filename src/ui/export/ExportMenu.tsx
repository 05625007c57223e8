import { Suspense, lazy, useState, type ReactNode } from 'react';

const ExportDialog = lazy(() => import('./ExportDialog.tsx'));

export function ExportMenu(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button className="button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Export
      </button>
      <Suspense>{isOpen && <ExportDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
