const OPENING = /^\s*(?:```|~~~)[\w-]* *(?=[\r\n])/;
const CLOSING = /[\r\n] *(?:```|~~~)\s*$/;
const TAIL_CHARACTERS = 100;

/** Blanks out the Markdown code fence around a text, so that offsets and line numbers stay as they are. */
export function withoutFence(text: string): string {
  if (!OPENING.test(text)) return text;
  const blank = (fence: string): string => fence.replace(/\S/g, ' ');
  const opened = text.replace(OPENING, blank);
  return opened.slice(0, -TAIL_CHARACTERS) + opened.slice(-TAIL_CHARACTERS).replace(CLOSING, blank);
}
