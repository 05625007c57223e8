const PROMPT = /^[ \t]*(?:Flink SQL|trino[:\w]*|spark-sql(?: \(\w+\))?)?>(?=\s|$)/;
const STATEMENT = /^\s*(?:SELECT|WITH|CREATE|INSERT|DROP)\s/i;

/**
 * Blanks out the `> ` prompts of a script from a manual, and the output printed between its statements.
 * All else keeps its place, so spans hold for the text as it was given.
 */
export function withoutPrompts(sql: string): string {
  const firstLine = /^(?![ \t]*--).*\S.*$/m.exec(sql.slice(0, 10_000))?.[0] ?? '';
  if (!PROMPT.test(firstLine)) return sql;
  // Further right than the first prompt, a `>` that starts a line is a comparison.
  const continuation = new RegExp(`^(?:[ \\t]{0,${firstLine.search(/\S/)}}>| +->)(?=\\s|$)`);
  let isInStatement = false;
  return sql.replace(/.+/g, (line) => {
    const prompt = (PROMPT.test(line) && !isInStatement ? PROMPT : continuation).exec(line)?.[0] ?? '';
    if (!prompt && !isInStatement && !STATEMENT.test(line) && !/^\s*--/.test(line))
      return ' '.repeat(line.length);
    const code = line.slice(prompt.length);
    const bare = code.replace(/'[^']*'|--.*/g, (part) => (part[0] === "'" ? "''" : '')).trim();
    if (bare) isInStatement = !bare.endsWith(';');
    return ' '.repeat(prompt.length) + code;
  });
}
