import { gitWords, type Step } from "../commands/shell.ts";
import type { Fact } from "./entry.ts";
import { editFact } from "./keep.ts";

/** The plain ways to change files from a shell: `cat > file`, `sed -i`, `mv` and `rm`. */
export function changedBy(step: Step): { written?: string[]; removed?: string[] } {
  const [program = "", ...args] = gitWords(step) ?? step.words;
  const operands = args.filter(
    (arg, index) => arg !== "" && !arg.startsWith("-") && args[index - 1] !== "-e",
  );
  if (/^(?:cat|echo|printf)$/.test(program)) return { written: step.writes };
  if (program === "rm") return { removed: operands };
  // Without an extension the target may be a folder.
  if (program === "mv" && operands.length === 2 && /\w\.\w+$/.test(operands[1] ?? "")) {
    return { removed: operands.slice(0, 1), written: operands.slice(1) };
  }
  if (program !== "sed" || !args.some((arg) => /^(?:-[Ern]*i|--in-place)/.test(arg))) return {};
  return { written: args.includes("-e") ? operands : operands.slice(1) };
}

export function editFacts(step: Step): Fact[] {
  const { written = [], removed = [] } = changedBy(step);
  const paths = [...removed, ...written].filter((path) => !/[$*?{`~\n]|^\/dev\/|\[redacted\]/.test(path));
  return paths.flatMap((path) =>
    editFact(step.dir, path, {
      marks: [],
      byShell: step.words[0] !== "git" || undefined,
      deleted: removed.includes(path) || undefined,
    }),
  );
}
