import { create } from 'zustand';

/** What the panel shows: the list of a section, or one of its entries. */
export interface Page {
  readonly section: 'lessons' | 'examples' | 'reference';
  readonly name?: string;
}

const SECTIONS: Readonly<Record<string, Page['section']>> = {
  lesson: 'lessons',
  example: 'examples',
  reference: 'reference',
};

export function addressOf({ section, name }: Page): string {
  return name === undefined ? `#${section}` : `#${section.replace(/s$/, '')}/${name}`;
}

export function pageAt(address: string): Page | undefined {
  const [, kind, name] = /^#(lesson|example|reference)s?(?:\/(.*?)\/?)?$/.exec(address) ?? [];
  return kind ? { section: SECTIONS[kind], name: name || undefined } : undefined;
}

/** Follows the address bar, so that links, Back and reloads need nothing more. */
export const usePage = create<{ readonly page?: Page }>(() => ({ page: pageAt(location.hash) }));

addEventListener('hashchange', () => usePage.setState({ page: pageAt(location.hash) }));

export function closePage(): void {
  if (pageAt(location.hash)) history.pushState(null, '', location.pathname + location.search);
  usePage.setState({ page: undefined });
}
