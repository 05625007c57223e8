import { useEffect } from 'react';
import { workspaceOf, type Setup } from '../../content/setup.ts';
import { openEntry, resumeExcursion, useExcursion } from './excursion.ts';

/**
 * Opens an entry in the playground, unless it is there already, and tells whether it is.
 * A lesson comes back with the query that was last typed in it.
 */
export function useEntry(address: string, setup: Setup, keepsQuery: boolean): boolean {
  useEffect(() => {
    let isWanted = true;
    void resumeExcursion().then(() => {
      const { entry, queries } = useExcursion.getState();
      if (!isWanted || entry === address) return;
      const query = (keepsQuery && queries[address]) || setup.query;
      openEntry(address, workspaceOf({ ...setup, query }));
    });
    return () => void (isWanted = false);
  }, [address, setup, keepsQuery]);
  return useExcursion(({ entry }) => entry === address);
}
