/** Removes `<tag>…</tag>` spans. A tag that is never closed is ordinary text. */
export function withoutSpans(text: string, tag: string): string {
  if (!text.includes(tag)) return text;
  const [first = "", ...rest] = text.split(`<${tag}>`);
  const close = `</${tag}>`;
  const after = (part: string): string =>
    part.includes(close) ? part.slice(part.indexOf(close) + close.length) : `<${tag}>${part}`;
  return first + rest.map(after).join("");
}
