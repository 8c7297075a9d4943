declare function zstd(): typeof import("fzstd");
export = zstd;
