import type { TaskType } from "../queue/task.ts";

/** The first that matches counts. */
const WORDS: [TaskType, RegExp][] = [
  ["test_gen", /\b(?:tests?|testing|specs?|vitest|jest|pytest)\b/i],
  ["pipeline", /\b(?:pipelines?|etl|transform)\b/i],
  ["refactor", /\b(?:refactor(?:ing)?|clean[ -]?up|rewrite)\b/i],
  ["analysis", /\b(?:analy[sz]e|analysis|review|check|inspect|audit)\b/i],
  ["documentation", /\b(?:docs?|document(?:ation)?|readme|comments?)\b/i],
  ["planning", /\b(?:plan|architect|design)\b/i],
  ["retrieval", /\b(?:find|search|look ?up|where\b.{0,200}\bis)\b/i],
  ["code_gen", /\b(?:implement|create|build|add|fix)\b/i],
];

const typeOf = (text: string): TaskType | undefined => WORDS.find(([, words]) => words.test(text))?.[0];

/** The title comes first: nearly every body mentions tests somewhere. */
export const classify = (title: string, body: string): TaskType => typeOf(title) ?? typeOf(body) ?? "unknown";
