// CommonJS, because only `require` can load on first use without making reading asynchronous. Node's own zstd has no
// synchronous stream, and would hold a whole transcript in memory.
module.exports = () => require("fzstd");
