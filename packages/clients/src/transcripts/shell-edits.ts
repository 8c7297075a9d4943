import { gitWords, type ShellStep } from "../commands/shell.ts";
import type { Fact } from "./entry.ts";
import { editFact } from "./redact.ts";

/** The plain ways to change files from a shell: `cat > file`, `sed -i`, `mv` and `rm`. */
export function filesChangedBy(step: ShellStep): { written?: string[]; removed?: string[] } {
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

export function shellEditFacts(step: ShellStep): Fact[] {
  const { written = [], removed = [] } = filesChangedBy(step);
  const paths = [...removed, ...written].filter((path) => !/[$*?{`~\n]|^\/dev\/|\[redacted\]/.test(path));
  return paths.flatMap((path) =>
    editFact(step.dir, path, {
      marks: [],
      byShell: step.words[0] !== "git" || undefined,
      deleted: removed.includes(path) || undefined,
    }),
  );
}
