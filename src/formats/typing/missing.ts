const NULL_WORD = /^(?:NULL|null|<NULL>|<null>|\(null\)|\[NULL\]|\\N|)$/;
const NO_NUMBER = /^(?:null|nan|nat|<na>|none)$/i;
const PLACEHOLDER = /^(?:n\/a|na|n\.a\.|#(?:n\/a|div\/0!|value!|ref!|num!|null!|name\?)|nil|--?|[–—?.])$/i;

/** Whether the cell is NULL in any column. */
export function isNullWord(cell: string): boolean {
  return cell.length <= 6 && NULL_WORD.test(cell);
}

/** Whether the cell is what people or spreadsheets put for "no value". Among text it may be a value: `NA` is Namibia. */
export function isPlaceholder(cell: string): boolean {
  return PLACEHOLDER.test(cell);
}

/** Whether the cell is NULL in a column of numbers, dates or the like. */
export function isMissing(cell: string): boolean {
  return isNullWord(cell) || NO_NUMBER.test(cell) || isPlaceholder(cell);
}
