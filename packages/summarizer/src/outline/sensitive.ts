import { anyPattern } from "@lorepin/core-store/internal";
import type { SyntaxKindAt } from "./syntax-kind.ts";

/** Operations that make a mistake costly. Matches count only in code, except for SQL, which counts in strings too. */
const OPERATIONS: Record<string, RegExp[]> = {
  "runs commands": [
    /exec(?:File)?Sync\(|execFile\(|spawnSync\(|execa\(|child_process\./,
    /subprocess\.\w+\(|os\.system\(|exec\.Command|process::Command/,
    /ProcessBuilder\(|Process\.Start\(|shell_exec\(|proc_open\(|popen\(|Open3\./,
  ],
  "evaluates code": [
    /(?<![.>:]|def |function |fn )eval[( ]|new Function\(|instance_eval|class_eval/,
    /pickle\.loads?\(|unserialize\(|Marshal\.load/,
  ],
  "deletes files": [
    /rm(?:dir)?Sync\(|unlink(?:Sync)?\(|fs\.rm\(|rmtree\(|os\.(?:remove|Remove|RemoveAll)\(/,
    /remove_(?:file|dir_all)\(|Files\.delete|(?:File|Directory)\.[dD]elete\(|FileUtils\.rm|rm -r?f/,
  ],
  "handles passwords or keys": [
    /[bs]crypt|argon2|pbkdf2|createCipheriv|createHmac|hmac\.[nN]ew|jwt\.(?:sign|verify|encode|decode|Parse)/,
    /[pP]assword|[pP]rivate_?[kK]ey|[sS]ecret_?[kK]ey/,
  ],
  "uses unchecked memory": [/unsafe(?: \{|\.Pointer)|str(?:cpy|cat)\(|sprintf\((?!["'$])/],
  "deletes from a database": [/DROP TABLE|DELETE FROM|TRUNCATE TABLE/],
};

const NAMES = Object.keys(OPERATIONS);
const GROUPS = Object.values(OPERATIONS).map((patterns) => `(${anyPattern(patterns).source})`);
const PATTERN = new RegExp(String.raw`\b(?:${GROUPS.join("|")})`, "g");

export function sensitiveOperations(text: string, kindAt: SyntaxKindAt): string[] {
  const found = new Set<string>();
  for (const match of text.matchAll(PATTERN)) {
    const name = NAMES[match.findLastIndex(Boolean) - 1] ?? "";
    if (found.has(name)) continue;
    const kind = kindAt(match.index);
    if (kind === "code" || (kind === "string" && name.includes("database"))) found.add(name);
  }
  return NAMES.filter((name) => found.has(name));
}
