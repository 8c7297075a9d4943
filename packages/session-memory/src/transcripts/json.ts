export type Json = Record<string, unknown>;

// Transcripts change with every release of a client, so no field is trusted to have its usual type.
export const asObject = (value: unknown): Json =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : {};
export const asText = (value: unknown): string => (typeof value === "string" ? value : "");
export const asId = (value: unknown): string => (typeof value === "number" ? String(value) : asText(value));
export const asList = (value: unknown): Json[] => (Array.isArray(value) ? value.map(asObject) : []);

/** JSON that may be torn, or not JSON at all. */
export function parseObject(text: string): Json | undefined {
  try {
    return asObject(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Content is a string, or a list of blocks of which some hold text. */
export const textOf = (content: unknown): string =>
  typeof content === "string"
    ? content
    : asList(content)
        .flatMap((block) => asText(block.text) || [])
        .join("\n");
