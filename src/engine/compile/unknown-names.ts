import { JSON_PATHS, TIME_WINDOWS, TIME_ZONES } from '../syntax/foreign.ts';
import type { Call } from '../syntax/tree.ts';
import { FUNCTIONS } from '../values/functions/registry.ts';
import { didYouMean, quote } from '../wording.ts';
import { textAt, type Context } from './context.ts';

export const CLOCKS =
  /^(SYSDATE|SYSTIMESTAMP|CURRENT_(DATE|TIME|TIMESTAMP|DATETIME)|LOCALTIME(STAMP)?|NOW|GETDATE)$/i;

export function clockMessage(name: string): string {
  return `${name.toUpperCase()} is not supported, since the answer would change with the clock. Write a fixed time, as in \`DATE '2026-03-01'\`.`;
}

const LEFT_OUT: readonly (readonly [RegExp, string])[] = [
  [/^(REGEXP|RLIKE$)/, 'Regular expressions are not supported. Use LIKE.'],
  [
    /^(MD5|SHA\d*|ORA_HASH|STANDARD_HASH|HASH|FARM_FINGERPRINT)$/,
    'Hashes are not supported. To tell rows apart, join their values with `||`.',
  ],
  [/JSON|^GET_PATH$/, JSON_PATHS],
  [/TIMEZONE|_TZ$|_UTC/, TIME_ZONES],
  [/^(TUMBLE|HOP|CUMULATE|SESSION)(_|$)/, TIME_WINDOWS],
  [
    /^(ANY|ALL|SOME)$/,
    'LIKE ANY, ILIKE ANY and comparisons with ANY or ALL are not supported. Join the tests with OR or AND.',
  ],
  [
    /^(STRUCT|NAMED_STRUCT|ROW|OBJECT_CONSTRUCT)$/,
    'Values with fields are not supported. Give each field a column.',
  ],
  [/^(TIMESTAMP|DATETIME)$/, 'Write `CAST(… AS TIMESTAMP)`.'],
  [/^(ROLLUP|CUBE)$/, 'Subtotals are not supported. Use UNION ALL of the groupings.'],
];

export function unknownFunctionMessage(
  { name, args, nameSpan }: Call,
  context: Context,
  others: readonly string[],
): string {
  if (CLOCKS.test(name)) return clockMessage(name);
  const leftOut = LEFT_OUT.find(([pattern]) => pattern.test(name));
  if (leftOut) return `Rowex has no ${quote(name)}. ${leftOut[1]}`;
  if (/^MATCH_(ROW|PROC)TIME$/.test(name))
    return `Only Flink has ${quote(name)}. Here, use \`LAST\` of the time column.`;
  const { dialect, userFunctions } = context;
  const { functions, substitutes, title } = dialect;
  const elsewhere = FUNCTIONS.get(name);
  const synonym =
    elsewhere && (substitutes[elsewhere.names[0]] ?? elsewhere.names.find((other) => functions.has(other)));
  if (synonym) return `${title} has no function ${quote(name)}. Write \`${synonym}\`.`;
  const guess = didYouMean(name, [...others, ...functions.keys(), ...userFunctions.names]);
  const parameters = args.map((_, i) => `x${i + 1}`).join(', ');
  const standIn = `CREATE FUNCTION ${textAt(context, nameSpan)}(${parameters}) RETURN …;`;
  const subject = elsewhere ? `${title} has` : 'There is';
  return `${subject} no function ${quote(name)}.${guess} If it is your own, write it in SQL before the query: \`${standIn}\``;
}
