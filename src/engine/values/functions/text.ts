import { ValueError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { formatCount } from '../../wording.ts';
import type { Exact } from '../exact.ts';
import { strict, type Operand, type Operation } from '../operation.ts';
import { BOOLEAN, INTEGER, TEXT } from '../types.ts';
import type { ScalarFunction } from './definition.ts';

export function checkTextLength(length: number): void {
  if (length <= LIMITS.textCharacters) return;
  throw new ValueError(
    'LIMIT',
    `This text would pass the limit of ${formatCount(LIMITS.textCharacters)} characters.`,
  );
}

/** SQL counts code points, where JavaScript counts UTF-16 units. */
function characters(text: string): string[] {
  return Array.from(text);
}

export function substring(text: string, start: Exact, length: Exact = Infinity): string {
  const all = characters(text);
  // Position 0 counts as 1, as it does everywhere but in Trino.
  const from = start < 0 ? all.length + Number(start) : Math.max(0, Number(start) - 1);
  return from < 0 || length <= 0 ? '' : all.slice(from, from + Number(length)).join('');
}

function trim(text: string, unwanted: string, sides: 'left' | 'right' | 'both'): string {
  const all = characters(text);
  const isKept = (character: string): boolean => !unwanted.includes(character);
  const from = sides === 'right' ? 0 : all.findIndex(isKept);
  const to = sides === 'left' ? all.length : all.findLastIndex(isKept) + 1;
  return from < 0 ? '' : all.slice(from, to).join('');
}

function trimming(
  name: string,
  sides: 'left' | 'right' | 'both',
  where: string,
  result: string,
): ScalarFunction {
  return {
    names: [name],
    usage: 'text [, characters]',
    summary: `The text without spaces, or without those characters, at ${where}.`,
    example: [`${name}('  up  ')`, result],
    parameters: ['text', 'text'],
    optional: 1,
    bind: () => strict(TEXT, (text: string, unwanted: string = ' \t\r\n') => trim(text, unwanted, sides)),
  };
}

function padding(name: string, side: 'left' | 'right'): ScalarFunction {
  const pad = (text: string, size: Exact, fill: string = ' '): string => {
    const length = Math.max(0, Number(size));
    checkTextLength(length);
    const [kept, fillers] = [characters(text).slice(0, length), characters(fill)];
    const added = Array.from({ length: length - kept.length }, (_, i) => fillers[i % fillers.length]);
    return (side === 'left' ? added.concat(kept) : kept.concat(added)).join('');
  };
  return {
    names: [name],
    usage: 'text, length [, fill]',
    summary: `The text filled on the ${side} up to that length, or cut to it.`,
    example: [`${name}('7', 3, '0')`, side === 'left' ? '007' : '700'],
    parameters: ['text', 'integer', 'text'],
    optional: 1,
    bind: () => strict(TEXT, pad),
  };
}

export function concatenation(operands: readonly Operand[]): Operation {
  const concatenate = (...parts: string[]): string => {
    checkTextLength(parts.reduce((length, part) => length + part.length, 0));
    return parts.join('');
  };
  return strict(
    TEXT,
    concatenate,
    operands.map(() => TEXT),
  );
}

function replace(text: string, old: string, replacement: string = ''): string {
  if (old === '') return text;
  const parts = text.split(old);
  checkTextLength(text.length + (parts.length - 1) * (replacement.length - old.length));
  return parts.join(replacement);
}

export const TEXT_FUNCTIONS: readonly ScalarFunction[] = [
  {
    names: ['UPPER'],
    usage: 'text',
    summary: 'The text in capital letters.',
    example: ["UPPER('Acme')", 'ACME'],
    parameters: ['text'],
    bind: () => strict(TEXT, (text: string) => text.toUpperCase()),
  },
  {
    names: ['LOWER'],
    usage: 'text',
    summary: 'The text in small letters.',
    example: ["LOWER('Acme')", 'acme'],
    parameters: ['text'],
    bind: () => strict(TEXT, (text: string) => text.toLowerCase()),
  },
  {
    names: ['LENGTH', 'CHAR_LENGTH', 'CHARACTER_LENGTH', 'LEN'],
    usage: 'text',
    summary: 'The number of characters.',
    example: ["LENGTH('café')", 4],
    parameters: ['text'],
    bind: () => strict(INTEGER, (text: string) => characters(text).length),
  },
  {
    names: ['SUBSTRING', 'SUBSTR'],
    usage: 'text, from [, length]',
    summary: 'A part of the text. Positions count from 1, or from the end if negative.',
    example: ["SUBSTRING('pattern', 2, 3)", 'att'],
    parameters: ['text', 'integer', 'integer'],
    optional: 1,
    bind: () => strict(TEXT, substring),
  },
  {
    names: ['LEFT'],
    usage: 'text, length',
    summary: 'The first characters of the text.',
    example: ["LEFT('pattern', 3)", 'pat'],
    parameters: ['text', 'integer'],
    bind: () => strict(TEXT, (text: string, length: Exact) => substring(text, 1, length)),
  },
  {
    names: ['RIGHT'],
    usage: 'text, length',
    summary: 'The last characters of the text.',
    example: ["RIGHT('pattern', 4)", 'tern'],
    parameters: ['text', 'integer'],
    bind: () =>
      strict(TEXT, (text: string, length: Exact) =>
        length > 0 ? characters(text).slice(-Number(length)).join('') : '',
      ),
  },
  {
    names: ['CONCAT'],
    usage: 'value, …',
    summary: 'The values joined as text, as `||` joins them. NULL if any of them is NULL.',
    example: ["CONCAT('row', 'ex')", 'rowex'],
    parameters: ['any'],
    repeats: true,
    bind: concatenation,
  },
  {
    names: ['REPLACE'],
    usage: 'text, old [, new]',
    summary: 'The text with each occurrence of one part replaced, or removed.',
    example: ["REPLACE('a-b', '-', '+')", 'a+b'],
    parameters: ['text', 'text', 'text'],
    optional: 1,
    bind: () => strict(TEXT, replace),
  },
  {
    names: ['STRPOS', 'INSTR', 'POSITION'],
    usage: 'text, part',
    summary: 'Where the part first occurs, from 1, or 0. Also written `POSITION(part IN text)`.',
    example: ["STRPOS('pattern', 't')", 3],
    parameters: ['text', 'text'],
    bind: () =>
      strict(INTEGER, (text: string, part: string) => {
        const at = text.indexOf(part);
        return at < 0 ? 0 : characters(text.slice(0, at)).length + 1;
      }),
  },
  {
    names: ['STARTS_WITH', 'STARTSWITH'],
    usage: 'text, part',
    summary: 'Whether the text begins with the part.',
    example: ["STARTS_WITH('login', 'log')", true],
    parameters: ['text', 'text'],
    bind: () => strict(BOOLEAN, (text: string, part: string) => text.startsWith(part)),
  },
  {
    names: ['ENDS_WITH', 'ENDSWITH'],
    usage: 'text, part',
    summary: 'Whether the text ends with the part.',
    example: ["ENDS_WITH('login', 'out')", false],
    parameters: ['text', 'text'],
    bind: () => strict(BOOLEAN, (text: string, part: string) => text.endsWith(part)),
  },
  {
    names: ['SPLIT_PART'],
    usage: 'text, separator, position',
    summary: 'One of the parts between separators, counted from 1. NULL if there are fewer.',
    example: ["SPLIT_PART('a/b/c', '/', 2)", 'b'],
    parameters: ['text', 'text', 'integer'],
    bind: () =>
      strict(
        TEXT,
        (text: string, separator: string, position: Exact) =>
          text.split(separator)[Number(position) - 1] ?? null,
      ),
  },
  {
    names: ['REVERSE'],
    usage: 'text',
    summary: 'The characters in the opposite order.',
    example: ["REVERSE('abc')", 'cba'],
    parameters: ['text'],
    bind: () => strict(TEXT, (text: string) => characters(text).reverse().join('')),
  },
  trimming('TRIM', 'both', 'either end', 'up'),
  trimming('LTRIM', 'left', 'its start', 'up  '),
  trimming('RTRIM', 'right', 'its end', '  up'),
  padding('LPAD', 'left'),
  padding('RPAD', 'right'),
];
