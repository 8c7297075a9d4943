// CommonJS, because only `require` can load on first use inside a transaction. A change to a note that is not shared
// then never loads the library.
module.exports = () => require("yaml");
