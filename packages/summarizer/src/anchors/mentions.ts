const MAX_TEXT = 4000;
const MAX_MENTIONS = 30;

const NAME = String.raw`[A-Za-z_$][\w$]*(?:(?:\.|::|#)[A-Za-z_$][\w$]*)*`;
const PATH = /[\p{L}\p{M}\p{N}_.@+/\\[\]-]+/gu;
/** Matches the ASCII start of a path that continues in another script, which could be mistaken for a folder. */
const OTHER_SCRIPT = /(?<![\w.@+/-])[\w.@+/-]*\/(?=[^\0-\x7f]\p{L}*(?:\/|\.\w))/gu;
/** Matches camelCase, snake_case and `Class.member`, none of which occur in prose. */
const CODE_LIKE = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]|^[A-Z]\w+\.[A-Za-z_]\w+$/;

export interface CodeMentions {
  paths: string[];
  /**
   * An "identifier" is surely code. A "quoted" word is formatted as code, but may be a column or a setting. A "placed"
   * word is written next to a file name, and is only looked up in that file.
   */
  names: { name: string; form: "identifier" | "quoted" | "placed" }[];
}

const isPathLike = (word: string): boolean =>
  /[^/]\/|\.[A-Za-z]\w*$|^[A-Z][a-z]+file$/.test(word) && !word.startsWith("/");

/** Finds the words in a note that look like paths or identifiers. The caller checks them against the repository. */
export function findCodeMentions(whole: string): CodeMentions {
  const text = whole
    .slice(0, MAX_TEXT)
    .normalize()
    .replace(/\w+:\/\/\S+/g, " ");
  // Scripts such as Chinese put no spaces around a path, so ASCII runs are tried as well.
  const words = [
    ...(text.match(PATH) ?? []),
    ...(text.replace(OTHER_SCRIPT, " ").match(/[\w.@+/-]+/g) ?? []),
  ];
  const paths = words
    .map((word) => word.replaceAll("\\", "/").replace(/(?<=[\w/])\.+$/, ""))
    .filter(isPathLike);
  const prose = text.replace(/[\w.@+-]*\/[\w.@+/-]*/g, "/");
  const names = new Map<string, CodeMentions["names"][number]["form"]>();
  for (const { 0: written, index } of prose.matchAll(new RegExp(NAME, "g"))) {
    const [before, after] = [prose[index - 1], prose.slice(index + written.length)];
    // In `cart.ts#total`, the name is the part after the #.
    const name = written.replace(/^\w+\.\w+#/, "").replace(/::|#/g, ".");
    const isQuoted = (before === "`" && /^[`(]/.test(after)) || /^\((?!e?s\))/.test(after);
    const isPlaced = before === "#" || /^\w+\.\w+#/.test(written) || /^ in `?(?:\/|[\w-]+\.\w)/.test(after);
    if (CODE_LIKE.test(name)) names.set(name, "identifier");
    else if (isQuoted || (isPlaced && !names.has(name))) names.set(name, isQuoted ? "quoted" : "placed");
  }
  return {
    paths: [...new Set(paths)].slice(0, MAX_MENTIONS),
    names: Array.from(names, ([name, form]) => ({ name, form })).slice(0, MAX_MENTIONS),
  };
}
