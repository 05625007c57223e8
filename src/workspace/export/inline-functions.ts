import { parse } from '../../engine/syntax/parse.ts';
import type { Call, CreateFunction, Expression, TypeName } from '../../engine/syntax/tree.ts';
import { nodesIn } from '../../engine/syntax/walk.ts';
import { Rewriter, sql, type Draft, type Piece } from './draft.ts';

/** Puts the body of each function that the script creates in the place of its calls. */
export function inlineFunctions(draft: Draft): Draft {
  const rewriter = new Rewriter(draft);
  const definitions = new Map<string, CreateFunction>();
  let hasCalls = false;
  for (const statement of parse(draft.text).statements) {
    if (statement.kind === 'createFunction') {
      const key = statement.name.text.toUpperCase();
      if (statement.onConflict !== 'keep' || !definitions.has(key)) definitions.set(key, statement);
    } else if (statement.kind === 'dropFunction') definitions.delete(statement.name.text.toUpperCase());
    else {
      for (const call of nodesIn(statement, 'call').filter(({ name }) => definitions.has(name))) {
        rewriter.replace(call.span, bodyFor(call, definitions.get(call.name)!, draft.text));
        hasCalls = true;
      }
    }
  }
  // A body may call other functions. The script has run, so they do not call each other without end.
  return hasCalls ? inlineFunctions(rewriter.finish()) : draft;
}

function bodyFor({ args }: Call, { parameters, body, returns }: CreateFunction, text: string): Piece {
  const typed = (piece: Piece, { kind }: Expression, type?: TypeName): Piece => {
    if (type) return sql`CAST(${piece} AS ${text.slice(type.span.from, type.span.to)})`;
    return ['column', 'number', 'string', 'call'].includes(kind) ? piece : sql`(${piece})`;
  };
  // As in the compiler, a COUNT(*) of the body counts the rows of the argument's variable.
  const variable = nodesIn(args, 'column')[0]?.qualifier;
  const pieces: Piece[] = [];
  let at = body.span.from;
  for (const node of nodesIn(body, 'column', 'star').sort((a, b) => a.span.from - b.span.from)) {
    const { from, to } = node.kind === 'star' ? node.span : node.name.span;
    pieces.push(text.slice(at, from));
    at = to;
    if (node.kind === 'star') pieces.push(variable ? sql`${variable}.*` : '*');
    else {
      const index = parameters.findIndex(
        ({ name }) => name.text.toUpperCase() === node.name.text.toUpperCase(),
      );
      pieces.push(typed(args[index], args[index], parameters[index].type));
    }
  }
  return typed([pieces, text.slice(at, body.span.to)], body, returns);
}
