// The comment syntax of each language. A syntax is one pattern of alternatives, read left to right. Strings are matched
// only to be skipped, so that a `//` inside one starts no comment.
import { posix } from "node:path";

const raw = String.raw;

/** An unclosed span ends with the file, so no pattern ever reads the same text twice. */
const span = (open: string, close: string): string => raw`${open}[\s\S]*?(?:${close}|$(?![\s\S]))`;
const quoted = (mark: string): string => raw`${mark}[^${mark}\\\n]*(?:\\.[^${mark}\\\n]*)*${mark}`;
const multiline = (mark: string): string => raw`${mark}[^${mark}\\]*(?:\\[\s\S][^${mark}\\]*)*${mark}`;

const DOUBLE = quoted('"');
/** A string in single quotes. The apostrophe of "don't" starts none. */
const SINGLE = raw`(?<![\w'])${quoted("'")}`;
/** A character literal, for languages in which `'a` may also be a lifetime or a type variable. */
const CHARACTER = raw`'(?:[^'\\\n]|\\.[^'\n]{0,8})'`;
const TRIPLE = `${span('"""', '"""')}|${span("'''", "'''")}`;
const TEMPLATE = multiline("`");
const REGEX = raw`/(?![*/])(?<=(?:[=(,:!&|?;{}[>]|return|^)\s{0,40}/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,500}/`;
const FENCED = raw`^ {0,8}(?<fence>\x60{3,9}|~{3,9})[\s\S]*?(?:^ {0,8}\k<fence>|$(?![\s\S]))|\x60[^\x60\n]*\x60`;

/** A `//` comment. The slashes of a URL start none. */
const SLASHES = raw`(?<!\b(?:https?|ftp|file|wss?|ssh|git):/?)//.*`;
const STARS = span(raw`/\*`, raw`\*/`);
const HASH = raw`(?<![^\s;])#.*`;
const ANGLES = span("<!--", "-->");

interface CommentSyntax {
  /** Extensions, or whole names. */
  files: string;
  strings: string[];
  comments: string[];
}

const SYNTAXES: CommentSyntax[] = [
  {
    files: "js jsx mjs cjs ts tsx mts cts",
    strings: [DOUBLE, SINGLE, TEMPLATE, REGEX],
    comments: [SLASHES, STARS],
  },
  {
    files: "vue svelte astro html htm",
    strings: [DOUBLE, SINGLE],
    comments: [SLASHES, raw`(?<!\S)${STARS}`, ANGLES],
  },
  { files: "go", strings: [DOUBLE, CHARACTER, span("`", "`")], comments: [SLASHES, STARS] },
  {
    files: "rs",
    strings: [raw`\br(?<hashes>#{0,9})"[\s\S]*?(?:"\k<hashes>|$(?![\s\S]))`, multiline('"'), CHARACTER],
    comments: [SLASHES, STARS],
  },
  {
    files: "c h cc cpp cxx hh hpp cu cuh m mm cs java kt kts scala swift zig sol proto fs",
    strings: [span('"""', '"""'), DOUBLE, CHARACTER],
    comments: [SLASHES, STARS],
  },
  {
    files: "css scss less json jsonc json5 dart groovy gradle jenkinsfile",
    strings: [TRIPLE, DOUBLE, SINGLE],
    comments: [SLASHES, STARS],
  },
  { files: "php tf tfvars hcl nix", strings: [DOUBLE, SINGLE], comments: [SLASHES, STARS, HASH] },
  {
    files: "py pyi toml ex exs jl bzl bazel graphql gql",
    strings: [TRIPLE, DOUBLE, quoted("'")],
    comments: ["#.*"],
  },
  {
    files: "sh bash zsh fish rb rake pl pm r yml yaml mk cmake makefile dockerfile justfile gemfile rakefile",
    strings: [DOUBLE, SINGLE],
    comments: [HASH, span("^=begin", "^=end")],
  },
  { files: "ps1 psm1", strings: [DOUBLE, SINGLE], comments: [span("<#", "#>"), HASH] },
  { files: "sql", strings: [DOUBLE, "'[^']*'"], comments: ["--.*", STARS] },
  { files: "lua", strings: [DOUBLE, SINGLE], comments: [span(raw`--\[\[`, raw`\]\]`), "--.*"] },
  { files: "hs elm", strings: [DOUBLE, CHARACTER], comments: [span(raw`\{-`, raw`-\}`), "--.*"] },
  { files: "ml mli", strings: [DOUBLE, CHARACTER], comments: [span(raw`\(\*`, raw`\*\)`)] },
  { files: "clj cljs cljc el lisp scm rkt asm", strings: [DOUBLE], comments: [";.*"] },
  { files: "bat cmd", strings: [], comments: [raw`(?<=^[ \t@]{0,40}(?:REM|Rem|rem) ).*|^[ \t]{0,40}::.*`] },
  { files: "ipynb", strings: [], comments: [raw`(?<=[" ])# (?:[^"\\\n]|\\[^n]){0,2000}`] },
  { files: "erl hrl tex", strings: [], comments: ["%.*"] },
  { files: "xml svg xaml csproj plist", strings: [], comments: [ANGLES] },
  { files: "md mdx markdown", strings: [FENCED], comments: [ANGLES] },
  // Data and other tools' output, where a comment is only quoted.
  { files: "patch diff snap csv tsv jsonl log map lock", strings: [], comments: ["(?!)"] },
];

/** For any other text: a line that starts like a comment in some language. */
const ANY: CommentSyntax = {
  files: "",
  strings: [],
  comments: [raw`^[ \t]{0,200}(?:#|//|--|;|%|::|(?:\{\{-? ?)?/?\*|\.\. |\{#|<%#).*`, ANGLES],
};

const syntaxFor = (name = ""): CommentSyntax | undefined =>
  SYNTAXES.find(({ files }) => files.split(" ").includes(name));

/** The comments of a file, with their offsets. */
export function* commentsIn(path: string, text: string): Generator<{ offset: number; comment: string }> {
  // The syntax is chosen by the extension, or else by the name before it, as in Dockerfile.dev.
  const parts = posix.basename(path).toLowerCase().split(".");
  const { strings, comments } =
    syntaxFor(parts.at(-1)) ?? syntaxFor(parts[0]?.match(/^\w+file$/)?.[0]) ?? ANY;
  const pattern = new RegExp([raw`\\.`, ...strings, `(?<comment>${comments.join("|")})`].join("|"), "gm");
  for (const match of text.matchAll(pattern)) {
    const comment = match.groups?.comment;
    if (comment) yield { offset: match.index, comment };
  }
}
