import type { TaskType } from "../queue/task.ts";

const WORDS: [TaskType, RegExp][] = [
  ["test_gen", /\b(?:tests?|testing|specs?|vitest|jest|pytest)\b/i],
  ["pipeline", /\b(?:pipelines?|etl|transform)\b/i],
  ["refactor", /\b(?:refactor(?:ing)?|clean[ -]?up|rewrite)\b/i],
  ["analysis", /\b(?:analy[sz]e|analysis|review|check|inspect|audit)\b/i],
  ["documentation", /\b(?:docs?|document(?:ation)?|readme|comments?)\b/i],
  ["planning", /\b(?:plan|architect|design)\b/i],
  ["retrieval", /\b(?:find|search|look ?up|where)\b/i],
  ["code_gen", /\b(?:implement|create|build|add|fix)\b/i],
];

/** These types win over "code_gen" when both match, as in "add tests". */
const PRODUCTS: TaskType[] = ["test_gen", "pipeline", "documentation"];

/** The first keyword decides, since that is usually the verb. */
function typeOf(text: string): TaskType | undefined {
  const [first, ...later] = WORDS.map(([type, words]) => ({ type, at: text.search(words) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)
    .map(({ type }) => type);
  if (first !== "code_gen" && first !== "retrieval") return first;
  if (/\bfix\b/i.test(text)) return "code_gen";
  return (first === "code_gen" && later.find((type) => PRODUCTS.includes(type))) || first;
}

/** Guesses a task's type from its words. The title is tried first, since nearly every body mentions tests somewhere. */
export const classifyTask = (title: string, body: string): TaskType =>
  typeOf(title) ?? typeOf(body) ?? "unknown";
