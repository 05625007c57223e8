import { ValueError } from '../errors.ts';
import { strict, type Operation } from './operation.ts';
import { BOOLEAN, TEXT } from './types.ts';

const ANY_ONE = Symbol('_');
const ANY_RUN = Symbol('%');

type Piece = string | typeof ANY_ONE | typeof ANY_RUN;

/** LIKE and ILIKE. The operands are the text, the pattern and perhaps the escape character. */
export function like(ignoresCase: boolean): Operation {
  const fold = (text: string): string => (ignoresCase ? text.toLowerCase() : text);
  let latest: { pattern: string; escape?: string; pieces: Piece[] } | undefined;
  const compute = (text: string, pattern: string, escape?: string): boolean => {
    if (latest?.pattern !== pattern || latest.escape !== escape) {
      latest = { pattern, escape, pieces: piecesOf(fold(pattern), escape && fold(escape)) };
    }
    return fits(Array.from(fold(text)), latest.pieces);
  };
  return strict(BOOLEAN, compute, [TEXT, TEXT, TEXT]);
}

function piecesOf(pattern: string, escape: string | undefined): Piece[] {
  if (escape !== undefined && Array.from(escape).length !== 1) {
    throw new ValueError('BAD_VALUE', 'ESCAPE takes one character.');
  }
  const pieces: Piece[] = [];
  let isEscaped = false;
  for (const character of pattern) {
    if (isEscaped) pieces.push(character);
    else if (character !== escape)
      pieces.push(character === '%' ? ANY_RUN : character === '_' ? ANY_ONE : character);
    isEscaped = !isEscaped && character === escape;
  }
  if (isEscaped) throw new ValueError('BAD_VALUE', 'The LIKE pattern ends in its escape character.');
  return pieces;
}

/** Only ever returns to the latest `%`, where a regular expression could take exponential time. */
function fits(characters: readonly string[], pieces: readonly Piece[]): boolean {
  let [at, piece] = [0, 0];
  let [retryAt, retryPiece] = [0, -1];
  while (at < characters.length) {
    if (pieces[piece] === ANY_RUN) [retryAt, retryPiece] = [at, ++piece];
    else if (pieces[piece] === ANY_ONE || pieces[piece] === characters[at]) [at, piece] = [at + 1, piece + 1];
    else if (retryPiece >= 0) [at, piece] = [++retryAt, retryPiece];
    else return false;
  }
  return pieces.slice(piece).every((rest) => rest === ANY_RUN);
}
