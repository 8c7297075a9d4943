// CommonJS, because only `require` can load on first use without making `redact` asynchronous. A hook with
// nothing to redact then never evaluates the rules.
module.exports = () => require("@secretlint/secretlint-rule-preset-recommend").rules;
