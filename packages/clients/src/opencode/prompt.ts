/** `opencode run` puts quotes around a prompt that has spaces, and escapes those in it. */
export function opencodeTypedText(prompt: string): string {
  const inner = prompt.slice(1, -1);
  const isQuoted = prompt === `"${inner}"` && inner.includes(" ") && !/(?<!\\)"/.test(inner);
  return isQuoted ? inner.replaceAll('\\"', '"') : prompt;
}
