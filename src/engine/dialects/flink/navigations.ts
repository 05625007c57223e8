import type { Call } from '../../syntax/tree.ts';

export function isLogicalNavigation({ name }: Call): boolean {
  return name === 'FIRST' || name === 'LAST';
}

export function isPhysicalNavigation({ name }: Call): boolean {
  return name === 'PREV' || name === 'NEXT';
}

export function hasZeroOffset({ args }: Call): boolean {
  return args.length === 2 && args[1].kind === 'number' && /^0+$/.test(args[1].text);
}
