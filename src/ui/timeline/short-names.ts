import { createContext, useMemo } from 'react';

/** Initials and a closing number: `PAC` for PRODUCT_ADDED_CART, `S12` for STEP12. */
function initialsOf(name: string): string {
  const words = name.match(/\p{L}+|\d+/gu) ?? [name];
  return words.map((word) => (/\d/.test(word) ? word : Array.from(word)[0])).join('');
}

/** For cells that have no room for the whole name: the shortest kind of abbreviation that tells all apart. */
function shortNamesOf(names: readonly string[]): ReadonlyMap<string, string> {
  const start = (length: number) => (name: string) => Array.from(name).slice(0, length).join('');
  const kinds = [
    start(1),
    (name: string) => start(2)(initialsOf(name)),
    start(2),
    (name: string) => start(3)(initialsOf(name)),
    start(3),
  ];
  const shorten = kinds.find((kind) => new Set(names.map(kind)).size === names.length);
  return new Map(
    names.map((name, index) => [name, shorten ? shorten(name) : `${start(1)(name)}${index + 1}`]),
  );
}

export const ShortNames = createContext<ReadonlyMap<string, string>>(new Map());

/** Each run brings a new list of the same names, which must not make every cell draw again. */
export function useShortNames(names: readonly string[]): ReadonlyMap<string, string> {
  const key = JSON.stringify(names);
  return useMemo(() => shortNamesOf(JSON.parse(key) as string[]), [key]);
}
