// How each language writes comments and strings.

/** A string that can hold code, such as JavaScript's template literal. */
export interface Template {
  /** Matches up to and including the opening quote, or a here-document's tag. */
  open: RegExp;
  /** Matches a whole `$name`, or else the start of a piece of code up to its opening bracket. */
  code: RegExp;
}

export interface LiteralSyntax {
  comments: RegExp[];
  /** Each matches a whole string. Where two can match, the earlier one wins, and these win over `template`. */
  strings: RegExp[];
  template?: Template;
}

const BLOCK_COMMENT = /\/\*[\s\S]*?(?:\*\/|$)/;
const SLASH_COMMENTS = [/\/\/.*/, BLOCK_COMMENT];
const HASH_COMMENT = /#.*/;

/** A quote that is not closed on its line is an apostrophe in markup, and starts no string. */
const SINGLE = /'(?<!\\')[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'/;
const DOUBLE = /"(?<!\\")[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"/;
const TRIPLE_DOUBLE = /"""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*(?:"""|$)/;
const TRIPLE_SINGLE = /'''[^'\\]*(?:(?:\\[\s\S]|'(?!''))[^'\\]*)*(?:'''|$)/;
const LONG_SINGLE = /'[^'\\]*(?:\\[\s\S][^'\\]*)*(?:'|$)/;
/** This does not match a Rust lifetime, or the separators in C++'s `1'000'000`. */
const CHARACTER = /'(?<!\d')(?:\\.[^'\n]{0,9}|[^'\\\n]|[\ud800-\udfff]{2})'/;
/** A slash divides where it follows a value, and starts a regular expression elsewhere. */
const REGEX =
  /\/(?<=(?:[(,=:[!&|?{;~]|=>|\b(?:return|case|when|if))\s{0,40}\/)(?![*/>])(?:\\.|\[(?:\\.|[^\]\\\n]){0,500}\]|[^/\\[\n]){1,500}\//;
/** Ruby's `%w[a b]`, `%(text)` and `%r{pattern}`, with one level of nested brackets. */
const PERCENT = /%(?<![\w)]%)[qQwWiIr]?(?:\((?:[^()]|\([^()]*\))*\)|\[[^[\]]*\]|\{(?:[^{}]|\{[^{}]*\})*\})/;
const DOLLAR = /\$\{|\$[A-Za-z_]\w*/;

const script: LiteralSyntax = {
  // In the text of JSX, `https://`, `image/*` and `Don't` start no comment or string.
  comments: [
    /\/\/(?<!https?:\/\/).*/,
    new RegExp(String.raw`(?=\/\*)(?<![A-Za-z*](?=\/\*[^*\w]))${BLOCK_COMMENT.source}`),
  ],
  strings: [
    new RegExp(String.raw`(?=')(?<![\w](?='(?:t|s|d|m|ll|re|ve)?\s))${SINGLE.source}`),
    DOUBLE,
    REGEX,
  ],
  template: { open: /`/, code: /\$\{/ },
};

const c: LiteralSyntax = {
  comments: SLASH_COMMENTS,
  strings: [/R"(?<tag>\w{0,16})\([\s\S]*?(?:\)\k<tag>"|$)/, DOUBLE, CHARACTER],
};

/** For a language that is not listed. Many take after C, and a comment that is missed only leaves more to look at. */
export const DEFAULT_SYNTAX: LiteralSyntax = {
  comments: SLASH_COMMENTS,
  strings: [TRIPLE_DOUBLE, DOUBLE, CHARACTER],
};

/** By the name of the language. */
export const LITERAL_SYNTAX: Record<string, LiteralSyntax> = {
  javascript: script,
  typescript: script,
  c,
  "c++": c,
  go: { comments: SLASH_COMMENTS, strings: [DOUBLE, CHARACTER, /`[^`]*(?:`|$)/] },
  python: {
    comments: [HASH_COMMENT],
    strings: [TRIPLE_DOUBLE, TRIPLE_SINGLE, DOUBLE, SINGLE],
    template: { open: /\b(?:[fFtT][rR]?|[rR][fFtT])(?:"""|'''|"|')/, code: /(?<!\{)\{(?!\{)/ },
  },
  rust: {
    comments: SLASH_COMMENTS,
    strings: [/\b[bc]?r(?<hashes>#{0,20})"[\s\S]*?(?:"\k<hashes>|$)/, CHARACTER],
    template: { open: /"/, code: /(?<=[^{]\{)[A-Za-z_]\w*(?=[:}])/ },
  },
  "c#": {
    comments: SLASH_COMMENTS,
    strings: [/"""[\s\S]*?(?:"""|$)/, /@"[^"]*(?:""[^"]*)*"/, DOUBLE, CHARACTER],
    template: { open: /(?:\$@?|@\$)"(?:"")?/, code: /(?<!\{)\{(?!\{)/ },
  },
  // The name of a Kotlin test can be a sentence in backticks.
  kotlin: {
    comments: SLASH_COMMENTS,
    strings: [CHARACTER, /`\w+ [^`\n]*`/],
    template: { open: /"(?:"")?/, code: DOLLAR },
  },
  swift: {
    comments: SLASH_COMMENTS,
    strings: [/(?<hashes>#{1,20})"[\s\S]*?(?:"\k<hashes>|$)/],
    template: { open: /"(?:"")?/, code: /\\\(/ },
  },
  dart: {
    comments: SLASH_COMMENTS,
    strings: [/\br(?<quote>"""|'''|"|')[\s\S]*?(?:\k<quote>|$)/],
    template: { open: /"""|'''|"|'/, code: DOLLAR },
  },
  php: {
    // What stands outside `<?php … ?>` is no code, and `?>` ends a comment too.
    comments: [
      /(?:^(?=[\s\S])|\?>)[\s\S]*?(?:<\?(?:php|=)?|$)/,
      /(?:\/\/|#(?!\[))(?:(?!\?>).)*/,
      BLOCK_COMMENT,
    ],
    strings: [LONG_SINGLE],
    template: { open: /"|<<<["']?\w+/, code: /\{(?=\$)|\$\w+(?:->\w+)?/ },
  },
  ruby: {
    comments: [/#(?!\{).*/, /=(?<=\n=)begin[\s\S]*?(?:\n=end|$)/],
    strings: [SINGLE, REGEX, PERCENT],
    template: { open: /["`](?<![$?].)|<<[~-]["']?\w+|<<[A-Z_]+\b/, code: /#\{/ },
  },
  shell: {
    comments: [/#(?<!\S#).*/],
    strings: [/'(?<!\\')[^']*(?:'|$)/],
    template: { open: /"(?<!\\")|<<(?<!<<<)-? ?["']?[A-Z_]+/, code: /\$[({]|\$\w+/ },
  },
};
