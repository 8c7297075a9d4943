// What in a note's words looks like a path or a name in code. Whether it is one is for the repository to say.
const MAX_TEXT = 4000;
const MAX_MENTIONS = 30;

const NAME = String.raw`[A-Za-z_$][\w$]*(?:(?:\.|::|#)[A-Za-z_$][\w$]*)*`;
const PATH = /[\p{L}\p{N}_.@+/\\[\]-]+/gu;
/** Humps, underscores, or a class before a member: nobody writes prose that way. */
const CODE_LIKE = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]|^[A-Z]\w+\.[a-z_]\w+$/;

export interface Mentions {
  paths: string[];
  /** One that is not written as code counts only in a file that the note names. */
  names: { name: string; isCode: boolean }[];
}

const isPathLike = (word: string): boolean =>
  /[^/]\/|\.[A-Za-z]\w*$|^[A-Z][a-z]+file$/.test(word) && !word.startsWith("/");

export function mentionsIn(whole: string): Mentions {
  const text = whole.slice(0, MAX_TEXT).replace(/\w+:\/\/\S+/g, " ");
  // In a script without spaces, a path has letters right beside it.
  const words = [...(text.match(PATH) ?? []), ...(text.match(/[\w.@+/-]+/g) ?? [])];
  const paths = words
    .map((word) => word.replaceAll("\\", "/").replace(/(?<=[\w/])\.+$/, ""))
    .filter(isPathLike);
  const prose = text.replace(/[\w.@+-]*\/[\w.@+/-]*/g, "/");
  const names = new Map<string, boolean>();
  for (const { 0: written, index } of prose.matchAll(new RegExp(NAME, "g"))) {
    const [before, after] = [prose[index - 1], prose.slice(index + written.length)];
    // What follows a file's name and a # is a symbol in that file.
    const name = written.replace(/^\w+\.\w+#/, "").replace(/::|#/g, ".");
    const isCode =
      (before === "`" && /^[`(]/.test(after)) || /^\((?!e?s\))/.test(after) || CODE_LIKE.test(name);
    const isPlaced = before === "#" || /^\w+\.\w+#/.test(written) || /^ in `?(?:\/|[\w-]+\.\w)/.test(after);
    if (isCode || isPlaced) names.set(name, isCode || names.get(name) === true);
  }
  return {
    paths: [...new Set(paths)].slice(0, MAX_MENTIONS),
    names: Array.from(names, ([name, isCode]) => ({ name, isCode })).slice(0, MAX_MENTIONS),
  };
}
