import { anyPattern, oneWordOf } from "@lorepin/core-store/internal";
import { hasGrammar, isMarkdown } from "./languages/paths.ts";

/** The kind of a file, judged by its path. */
export type FileRole = "source" | "test" | "docs" | "example" | "vendored" | "declarations" | "other";

const TEST = anyPattern([
  /(?:^|\/)(?:_*(?:tests?|specs?|mocks?|fixtures?|snapshots)_*|testdata|e2e|[^/]*\.Tests?)\//,
  /(?:^|\/)(?:test_[^/]*|conftest\.py|tests?\.\w+)$/,
  /[._-](?:test|spec|test-d|unittest)\.\w+$/,
  /[a-z\d]Tests?\.(?:java|cs|php|kt|swift|scala)$/,
]);
const EXAMPLE = /(?:^|\/)_?(?:examples?|samples?|demos?|bench(?:es|marks?)?|playground)\//;
const VENDORED = /(?:^|\/)_?(?:vendor(?:ed)?|third[_-]?party)\//;
const PROSE =
  /\.(?:rst|adoc|org|tex)$|(?:^|\/)(?:readme|changelog|changes|news|licen[cs]e|docs?\/.*\.(?:txt|html?|\d))(?:\.txt)?$/i;
/** Source code in languages that have no grammar here. */
const OTHER_CODE = new RegExp(
  `\\.${oneWordOf(`scala exs? erl hs ml clj[cs]? lua pl pm r jl zig nim fs vb groovy mm?
    sql proto graphql tf ps1 s?css less html? erb sol cu s`)}$`,
  "i",
);

/** Returns the kind of the file at this path. */
export function roleOf(path: string): FileRole {
  // In Java's layout, `com/example` is a package's name.
  const folders = path.replace(/(\/(?:java|kotlin|scala)\/).*\//, "$1");
  if (VENDORED.test(folders)) return "vendored";
  if (TEST.test(folders)) return "test";
  if (isMarkdown(path) || PROSE.test(path)) return "docs";
  if (EXAMPLE.test(folders)) return "example";
  if (/\.(?:d\.[cm]?ts|pyi)$/.test(path)) return "declarations";
  return hasGrammar(path) || OTHER_CODE.test(path) || /(?:^|\/)(?:bin|scripts?)\/[^./]+$/.test(path)
    ? "source"
    : "other";
}

/** Strips the extension. An entry file such as `cart/index.ts` becomes its folder, `cart`. */
export const modulePath = (path: string): string =>
  path.replace(/(?:\/(?:index|mod|__init__)|(?<=[^/]))\.[^./]*$/, "");
