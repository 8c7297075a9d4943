const hex = (lane: number): string => (lane >>> 0).toString(16).padStart(8, "0");

/**
 * A non-cryptographic hash, as sixteen hex digits. Loading `node:crypto` or `node:zlib` would take a quarter of the time
 * that the hook after each tool has. Team notes hold these values, so they must not change.
 */
export function digest(text: string): string {
  // `| 0` keeps V8 from computing with floating-point numbers.
  let [first, second] = [0x811c9dc5 | 0, text.length];
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    first = Math.imul(first ^ code, 0x01000193);
    second = Math.imul((second + code) | 0, 0x2c1b3c6d);
    second ^= second >>> 15;
  }
  return hex(second) + hex(first);
}
