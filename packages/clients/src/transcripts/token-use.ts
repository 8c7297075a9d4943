import { redact } from "@lorepin/core-store";
import { clip, oneLine } from "@lorepin/core-store/internal";
import { asText } from "../json.ts";

/** The tokens that one reply of a coding agent used. */
export interface TokenUse {
  /** The same key is given wherever the reply is repeated: in each of its blocks, and in forks. */
  key: string;
  /** The reply was reported under this key before, which turned out not to be its alone. */
  formerKey?: string;
  model: string;
  /** Input tokens, not counting cache reads and writes. */
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** The part of `cacheWrite` that is kept for an hour. */
  hourWrite: number;
}

const MAX_TOKENS = 1e9;

export const asCount = (value: unknown): number =>
  typeof value === "number" && value > 0 && value < MAX_TOKENS ? Math.round(value) : 0;

export const modelName = (value: unknown): string =>
  clip(redact(oneLine(asText(value).slice(0, 500))), 100) || "unknown";

export const isZeroUse = ({ input, output, cacheRead, cacheWrite }: TokenUse): boolean =>
  input + output + cacheRead + cacheWrite === 0;
