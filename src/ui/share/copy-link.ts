import { LONGEST_TRAVELLING_LINK } from '../../workspace/address.ts';
import type { Extent } from '../../workspace/sharing.ts';
import { copy } from '../common/save.ts';

export interface MadeLink {
  readonly extent: Extent;
  /** Null if no link can hold that much. */
  readonly link: string | null;
  readonly state: 'copied' | 'tooLong' | 'noClipboard';
}

/** Copies the link if it is short enough to travel. Call it within the click, or Safari refuses. */
export async function copyLink(extent: Extent, longest = LONGEST_TRAVELLING_LINK): Promise<MadeLink> {
  const making = import('./outgoing.ts').then(({ makeLink }) => makeLink(extent));
  const fits = (link: string | null): link is string => link !== null && link.length <= longest;
  const copying = copy(making.then((link) => (fits(link) ? link : Promise.reject(new Error('Too long')))));
  const [link, [copied]] = await Promise.all([making, Promise.allSettled([copying])]);
  if (!fits(link)) return { extent, link, state: 'tooLong' };
  return { extent, link, state: copied.status === 'fulfilled' ? 'copied' : 'noClipboard' };
}
