import { redact } from "@lorepin/core-store";
import { clip, oneLine, plainLineEnds, readWorktreeFile } from "@lorepin/core-store/internal";
import { commentsIn } from "./syntax.ts";

const MAX_BYTES = 10 * 1024 * 1024;
const TAGS = "TODO|FIXME|HACK|XXX";
const HAS_TAG = new RegExp(TAGS);
/** The start of a comment's line, of a sentence, of a second comment as in `# noqa  # TODO`, or of a paragraph. */
const OPENING = String.raw`^[^\p{L}\p{N}"'\x60]{0,80}|[.;#] |// |<p>`;
const WHOLE_WORD = String.raw`(?![\p{L}\p{N}_]|[-./,][A-Za-z]|, [A-Z]{3})`;
/** A tag counts after an `OPENING`, or before a colon. So "finds TODO comments" does not match. */
const TAGGED = new RegExp(
  String.raw`(?:${OPENING})(?<opening>${TAGS})${WHOLE_WORD}|(?<=[\s(@])(?<inside>${TAGS})(?=:|\([^()]{1,60}\))`,
  "u",
);
const CLOSER = /(?:\*\/ ?-?\}{0,2}|-->|\*\)|-\}|#[>}]|%>|\]\])$/;

/** A TODO, FIXME, HACK or XXX comment. */
export interface SourceTodo {
  /** From the worktree's root. */
  path: string;
  line: number;
  tag: string;
  text: string;
}

/** What a scan for source TODOs found. */
export interface SourceScan {
  todos: SourceTodo[];
  /** Files that were not looked at, because they are over 10 MB or could not be read. */
  skipped: string[];
}

function todoIn(line: string): Pick<SourceTodo, "tag" | "text"> | undefined {
  const match = HAS_TAG.test(line) && TAGGED.exec(line);
  if (!match) return undefined;
  const start = match.index + match[0].length;
  const words = oneLine(redact(line.slice(start, start + 5000)))
    .replace(CLOSER, "")
    .replace(/^[\s:-]+/, "")
    .trim()
    // "TODO(ann): words" reads better with the name last.
    .replace(/^(\([^()]{1,60}\))[\s:-]*(.+)/, "$2 $1");
  return { tag: match.groups?.opening ?? match.groups?.inside ?? "", text: clip(words.trim(), 300) };
}

export function sourceTodosIn(path: string, source: string): SourceTodo[] {
  if (!HAS_TAG.test(source)) return [];
  const text = plainLineEnds(source);
  const todos: SourceTodo[] = [];
  let [line, nextBreak] = [1, text.indexOf("\n")];
  for (const { offset, comment } of commentsIn(path, text)) {
    for (; nextBreak >= 0 && nextBreak < offset; nextBreak = text.indexOf("\n", nextBreak + 1)) line++;
    for (const [index, words] of comment.split("\n").entries()) {
      const todo = todoIn(words);
      if (todo) todos.push({ path, line: line + index, ...todo });
    }
  }
  return todos;
}

/** The TODO, FIXME, HACK and XXX comments of the files, however many there are. */
export function scanSourceTodos(root: string, files: string[]): SourceScan {
  const skipped: string[] = [];
  const todos = files.flatMap((path) => {
    try {
      const file = readWorktreeFile(root, path, MAX_BYTES);
      if ("text" in file) return sourceTodosIn(path, file.text);
      // Git's output has U+FFFD for a name that is not UTF-8, and no file can be opened under that name.
      if (file.skipped === "large" || path.includes("\ufffd")) skipped.push(path);
    } catch (error) {
      // The regular expression engine overflows its stack on a string literal of several megabytes.
      if (!(error instanceof RangeError || (error instanceof Error && "syscall" in error))) throw error;
      skipped.push(path);
    }
    return [];
  });
  return { todos, skipped };
}

/** Identifies a comment regardless of its file and line. */
export const sourceTodoKey = ({ tag, text }: SourceTodo): string => `${tag} ${text}`;

/** Whether two keys are of one comment that was wrapped differently. Only a comment's first line is read. */
export function isRewrapped(one: string, other: string): boolean {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  return short === long || (short.length >= 24 && long.startsWith(`${short} `));
}

function withoutRewrapped(todos: SourceTodo[], others: SourceTodo[]): SourceTodo[] {
  const byFile = Map.groupBy(others, ({ path }) => path);
  return todos.filter(
    (todo) => !byFile.get(todo.path)?.some((it) => isRewrapped(sourceTodoKey(it), sourceTodoKey(todo))),
  );
}

/** Returns the `todos` that are left once each has been paired with one of `others` that has the same key. */
function unpaired(
  todos: SourceTodo[],
  others: SourceTodo[],
  keyOf: (todo: SourceTodo) => string,
): SourceTodo[] {
  const partners = Map.groupBy(others, keyOf);
  return todos.filter((todo) => partners.get(keyOf(todo))?.pop() === undefined);
}

/**
 * Returns the comments that were added and resolved. One that only moved is neither. Equal comments are paired by line,
 * then by file, then anywhere, so that the one reported is the one that really came or went.
 */
export function compareSourceTodos(
  before: SourceTodo[],
  after: SourceTodo[],
): { added: SourceTodo[]; resolved: SourceTodo[] } {
  const keys = [
    (todo: SourceTodo) => `${todo.path}\0${todo.line}\0${sourceTodoKey(todo)}`,
    (todo: SourceTodo) => `${todo.path}\0${sourceTodoKey(todo)}`,
    sourceTodoKey,
  ];
  let [added, resolved] = [after, before];
  for (const keyOf of keys)
    [added, resolved] = [unpaired(added, resolved, keyOf), unpaired(resolved, added, keyOf)];
  return { added: withoutRewrapped(added, resolved), resolved: withoutRewrapped(resolved, added) };
}

/** Formats a comment as `path:line TAG: text`. */
export const sourceTodoLine = ({ path, line, tag, text }: SourceTodo): string =>
  `${oneLine(path)}:${line} ${tag}${text && `: ${text}`}`;
