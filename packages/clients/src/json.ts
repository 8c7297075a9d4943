export type JsonObject = Record<string, unknown>;

// Clients change their formats with every release, so no field is trusted to have its usual type.
export const asObject = (value: unknown): JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as JsonObject) : {};
export const asText = (value: unknown): string => (typeof value === "string" ? value : "");
export const asId = (value: unknown): string => (typeof value === "number" ? String(value) : asText(value));
/** A time that is given as a date's text or in milliseconds, or else NaN. */
export const asTime = (value: unknown): number =>
  typeof value === "number" ? new Date(value).getTime() : Date.parse(asText(value));
export const asList = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.map(asObject) : []);

/** Parses text that may be incomplete JSON, or not JSON at all. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    return asObject(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Content is a string, or a list of blocks of which some hold text. */
export const contentText = (content: unknown): string =>
  typeof content === "string"
    ? content
    : asList(content)
        .flatMap((block) => asText(block.text) || [])
        .join("\n");
