// CommonJS, because only `require` can load on first use without making the rules asynchronous. Most users have no
// exclusions, and loading these would be a tenth of their hooks' time.
module.exports = () => ({
  ignore: require("ignore"),
  readDocument: require("@lorepin/core-store/decode").readDocument,
  parseJsoncValue: require("@lorepin/core-store/jsonc").parseJsoncValue,
});
