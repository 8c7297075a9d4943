export { type Baseline, baselineFor, saveBaseline } from "./comments/baselines.ts";
export {
  compareSourceTodos,
  findSourceTodos,
  identityOf,
  isRewrapped,
  type SourceScan,
  type SourceTodo,
  scanSourceTodos,
  sourceTodoLine,
} from "./comments/source-todos.ts";
export { scanStack } from "./stack/scan.ts";
