export type Fields = Record<string, unknown>;

/** What a file or a client gave as an object. Anything else has no fields. */
export const fields = (value: unknown): Fields => (typeof value === "object" ? { ...value } : {});
