const [VARINT, BYTES] = [0, 2];
/** The sizes of the wire types that have a fixed one. */
const FIXED_SIZES: Record<number, number> = { 1: 8, 5: 4 };

/** The values of one field of a protobuf message that holds bytes or text. Reading stops where the message is broken. */
export function bytesFields(message: Buffer, field: number): Buffer[] {
  const values: Buffer[] = [];
  let at = 0;
  const varint = (): number => {
    let value = 0;
    for (let shift = 0; at < message.length; shift += 7) {
      const byte = message[at++] ?? 0;
      value += (byte & 0x7f) * 2 ** shift;
      if (byte < 0x80) break;
    }
    return value;
  };
  while (at < message.length) {
    const tag = varint();
    const type = tag % 8;
    if (type === VARINT) varint();
    const size = type === VARINT ? 0 : type === BYTES ? varint() : (FIXED_SIZES[type] ?? message.length);
    if (tag === field * 8 + BYTES && at + size <= message.length)
      values.push(message.subarray(at, at + size));
    at += size;
  }
  return values;
}
