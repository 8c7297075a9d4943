import { loadParts, schemasOf } from "@lorepin/core-store/internal";
import { STANDARD_FEATURES } from "../src/standard-features.ts";
import { withCore } from "../src/with-core.ts";

export const FEATURES = withCore(STANDARD_FEATURES);
export const SCHEMAS = schemasOf(FEATURES);
export const TABLES = (await loadParts(FEATURES, (it) => it.tables)).flat();
