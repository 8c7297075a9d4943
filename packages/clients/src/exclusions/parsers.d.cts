declare function parsers(): {
  ignore: typeof import("ignore");
  readDocument: typeof import("@lorepin/core-store/decode").readDocument;
  parseJsoncValue: typeof import("@lorepin/core-store/jsonc").parseJsoncValue;
};
export = parsers;
