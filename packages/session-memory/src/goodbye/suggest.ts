// Suggested todos. Nothing here ever merges or deletes a todo: the worst that can happen is a suggestion too few.

import type { Store } from "@lorepin/core-store";
import type { SourceTodo } from "@lorepin/git-tracker";
import { isRewrapped, sourceTodoKey } from "@lorepin/git-tracker/internal";
import type { NewTodo, Todo, TodoList } from "@lorepin/project-state";
import { checkCauses, closeSuggestions, failureTask, suggestionText } from "../capture/suggestion-causes.ts";
import type { CheckFailure } from "../handoff/handoff.ts";

const MAX_SUGGESTIONS = 8;
const MAX_FROM_COMMENTS = 3;
/** How much of the longer text the shorter must be, for one that holds the other to be the same task. */
const MIN_OVERLAP = 0.6;
const FILLERS = new Set(
  "a an the to of for in on and then also please todo fixme add write create implement".split(" "),
);

export interface TodoSuggestion extends NewTodo {
  /** When its cause was last seen. A todo that was finished before then does not count as a duplicate. */
  seenAt?: number;
  /** The words to compare, if the text holds more than the task. */
  gist?: string;
}

let segmenter: Intl.Segmenter | undefined;

/** Some scripts have no spaces between words. The segmenter is slow to start, so it only gets text beyond ASCII. */
function wordsIn(run: string): string[] {
  if (/^[\w'.]+$/.test(run)) return [run];
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  return [...segmenter.segment(run)].flatMap(({ isWordLike, segment }) => (isWordLike ? segment : []));
}

function significantWords(text: string): string[] {
  const runs =
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\w\x80-\uffff]+(?:['.]\w+)*/g) ?? [];
  return runs
    .flatMap(wordsIn)
    .filter((word) => !FILLERS.has(word))
    .map((word) => word.replace(/(?<=[a-z]{3})s$/, ""));
}

/** Two tasks differ if each has a word that the other lacks, such as "login" and "signup", or if the order differs. */
function isSameTask(one: string[], other: string[]): boolean {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  const matched = long.reduce((count, word) => count + Number(word === short[count]), 0);
  return matched > 0 && matched === short.length && matched >= long.length * MIN_OVERLAP;
}

/** Drops the texts that repeat an earlier one. */
export const distinct = (texts: string[]): string[] =>
  texts.filter(
    (text, index) =>
      !texts
        .slice(0, index)
        .some((it) => it === text || isSameTask(significantWords(it), significantWords(text))),
  );

/** Adds the suggestions that repeat no open, finished or dismissed todo. Call it in a transaction. */
export function addSuggestions(list: TodoList, suggestions: TodoSuggestion[], branch: string | null): Todo[] {
  const known =
    suggestions.length > 0 ? list.list().map((todo) => ({ todo, words: significantWords(todo.text) })) : [];
  const added: Todo[] = [];
  for (const { gist, seenAt = 0, ...suggestion } of suggestions) {
    const text = suggestionText(suggestion.text);
    const words = significantWords(gist ?? text);
    const repeats = known
      .filter(({ todo }) => todo.status !== "done" || seenAt < Date.parse(todo.finishedAt ?? ""))
      .some(
        (it) =>
          it.todo.text === text ||
          (suggestion.cause && it.todo.cause === suggestion.cause) ||
          isSameTask(words, it.words),
      );
    if (repeats || added.length === MAX_SUGGESTIONS) continue;
    const todo = list.add({ ...suggestion, text, branch, source: "suggested" });
    added.push(todo);
    known.push({ todo, words });
  }
  return added;
}

const commentCause = (comment: SourceTodo): string => `comment ${sourceTodoKey(comment)}`;

export function fromFailures(failures: CheckFailure[]): TodoSuggestion[] {
  return failures
    .filter(({ checks }) => checks[0]?.kind !== "git")
    .map((failure) => ({
      text: failureTask(failure),
      priority: "high",
      cause: checkCauses(failure)[0],
      seenAt: failure.at,
    }));
}

export function fromComments(added: SourceTodo[], seenAt: number): TodoSuggestion[] {
  return added
    .filter(({ text }) => text !== "")
    .toSorted((a, b) => Number(b.tag === "FIXME") - Number(a.tag === "FIXME"))
    .slice(0, MAX_FROM_COMMENTS)
    .map((comment) => ({
      text: `${comment.text} (${comment.tag} in ${comment.path})`,
      gist: comment.text,
      priority: comment.tag === "FIXME" ? "medium" : "low",
      cause: commentCause(comment),
      seenAt,
    }));
}

export function closeResolvedComments(store: Store, branch: string | null, comments: SourceTodo[]): void {
  const standing = comments.map(commentCause);
  closeSuggestions(
    store,
    branch,
    (cause) => cause.startsWith("comment ") && !standing.some((it) => isRewrapped(it, cause)),
  );
}
