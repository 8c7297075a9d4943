// What in a note's words looks like a path or a name in code. Whether it is one is for the repository to say.
const MAX_TEXT = 4000;
const MAX_MENTIONS = 30;

const NAME = String.raw`[A-Za-z_$][\w$]*(?:(?:\.|::|#)[A-Za-z_$][\w$]*)*`;
const PATH = /[\p{L}\p{N}_.@+/\\[\]-]+/gu;
/** A path that goes on in other letters, whose start alone would name a folder. */
const OTHER_SCRIPT = /(?<![\w.@+/-])[\w.@+/-]*\/(?=[^\0-\x7f]\p{L}*(?:\/|\.\w))/gu;
/** Humps, underscores, or a class before a member: nobody writes prose that way. */
const CODE_LIKE = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]|^[A-Z]\w+\.[A-Za-z_]\w+$/;

export interface Mentions {
  paths: string[];
  /**
   * An identifier can only be code. An ordinary word that is quoted as code may be a column or a setting. One that is
   * only placed in a file means nothing elsewhere.
   */
  names: { name: string; form: "identifier" | "quoted" | "placed" }[];
}

const isPathLike = (word: string): boolean =>
  /[^/]\/|\.[A-Za-z]\w*$|^[A-Z][a-z]+file$/.test(word) && !word.startsWith("/");

export function mentionsIn(whole: string): Mentions {
  const text = whole.slice(0, MAX_TEXT).replace(/\w+:\/\/\S+/g, " ");
  // In a script without spaces, a path has letters right beside it.
  const words = [
    ...(text.match(PATH) ?? []),
    ...(text.replace(OTHER_SCRIPT, " ").match(/[\w.@+/-]+/g) ?? []),
  ];
  const paths = words
    .map((word) => word.replaceAll("\\", "/").replace(/(?<=[\w/])\.+$/, ""))
    .filter(isPathLike);
  const prose = text.replace(/[\w.@+-]*\/[\w.@+/-]*/g, "/");
  const names = new Map<string, Mentions["names"][number]["form"]>();
  for (const { 0: written, index } of prose.matchAll(new RegExp(NAME, "g"))) {
    const [before, after] = [prose[index - 1], prose.slice(index + written.length)];
    // What follows a file's name and a # is a symbol in that file.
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
