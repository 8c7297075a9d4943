const BASE = 1_000_003;

/** A polynomial hash, chosen because it can roll along a text. */
export function hashText(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++)
    hash = (Math.imul(hash, BASE) + text.charCodeAt(index)) | 0;
  return hash;
}

/** The first `limit` offsets in `text` where the next `length` characters have a wanted hash, each with that hash. */
export function positionsOf(
  text: string,
  length: number,
  isWanted: (hash: number) => boolean,
  limit = Infinity,
): [number, number][] {
  const found: [number, number][] = [];
  let power = 1;
  for (let count = 0; count < length; count++) power = Math.imul(power, BASE);
  let hash = hashText(text.slice(0, length));
  for (let end = length; end <= text.length; end++) {
    if (isWanted(hash)) found.push([end - length, hash]);
    if (found.length === limit) break;
    // One read past the end would make V8 compile the whole loop for floating-point numbers.
    if (end === text.length) break;
    hash =
      (Math.imul(hash, BASE) + text.charCodeAt(end) - Math.imul(power, text.charCodeAt(end - length))) | 0;
  }
  return found;
}
