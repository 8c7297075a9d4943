import { redact } from "@lorepin/core-store";
import { clip, memoize, oneLine } from "@lorepin/core-store/internal";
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
const MAX_MODELS = 20;

export const asCount = (value: unknown): number =>
  typeof value === "number" && value > 0 && value < MAX_TOKENS ? Math.round(value) : 0;

/** Every reply repeats its model's name, so each name is redacted only once. */
const cleanName = memoize((name) => clip(redact(oneLine(name)), 100) || "unknown", MAX_MODELS);

export const modelName = (value: unknown): string => cleanName(asText(value).slice(0, 500));

export const isZeroUse = ({ input, output, cacheRead, cacheWrite }: TokenUse): boolean =>
  input + output + cacheRead + cacheWrite === 0;
