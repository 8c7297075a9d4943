import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { homeFolder } from "@lorepin/core-store/internal";
import * as z from "zod";
import type { Intake } from "./intake.ts";
import { itemsOf, moment, wordList, words } from "./reader.ts";
import type { Tool } from "./tools.ts";

const SIDECAR = ".summary";

const sessionShape = z.object({
  session_id: words,
  generated_at: moment,
  summary: z.string(),
  decisions: wordList,
  open_questions: wordList,
  next_steps: wordList,
  files_discussed: wordList,
});

const sessionFile = (root: string, env: Env): string =>
  join(homeFolder(env), ".claude", "sessions", "summaries", root.replace(/[/ ]|\.\./g, "-"), "latest.json");

function readSidecar(intake: Intake, path: string): undefined {
  const file = join(intake.project.location.root, path);
  const text = intake.reader.text(file);
  if (text === undefined) return;
  const field = (name: string): string | undefined =>
    text.match(new RegExp(`^${name}: *(.+)`, "m"))?.[1]?.trim();
  const said = [field("Purpose"), field("Summary")].filter(Boolean).join(". ");
  if (!said) return intake.reader.skip(file, "it has no purpose");
  const points = [
    ...itemsOf(text.match(/^Core logic:\n((?:\s+- .*\n)*)/m)?.[1]),
    ...(field("Topics")?.split(/, */) ?? []),
  ];
  intake.summary(path.slice(0, -SIDECAR.length), field("hash"), said, points);
}

async function readSession(intake: Intake, file: string): Promise<void> {
  const session = intake.reader.json(file, sessionShape);
  if (!session) return;
  const { session_id, generated_at: at, summary, next_steps: nextSteps, files_discussed: files } = session;
  if (summary.startsWith("[MOCK]"))
    return intake.reader.skip(file, "it is a placeholder, written without a model");
  const branch = (await intake.project.branch()) ?? undefined;
  intake.record({
    key: `${session_id} ${at}`,
    at,
    summary: files.length > 0 ? `${summary} Files: ${files.join(", ")}` : summary,
    message: summary,
    branch,
    nextSteps,
  });
  for (const text of session.decisions) intake.note({ kind: "decision", text, at });
  for (const text of session.open_questions) intake.note({ kind: "question", text, at });
  for (const text of nextSteps.filter((it) => it.trim()))
    intake.todo({ key: text, text, at, source: "suggested" });
}

export const contextfs: Tool = {
  isHere: (root, env) => existsSync(join(root, "context-map.json")) || existsSync(sessionFile(root, env)),
  async read(intake) {
    const { git, location, env } = intake.project;
    // Most projects have git ignore them.
    const listed = await git([
      "ls-files",
      "-z",
      "--cached",
      "--others",
      "--exclude=node_modules",
      "--",
      `*${SIDECAR}`,
    ]);
    for (const path of new Set(listed.split("\0").filter((it) => it.endsWith(SIDECAR))))
      readSidecar(intake, path);
    await readSession(intake, sessionFile(location.root, env));
    return undefined;
  },
  removal:
    "To be rid of ContextFS, remove its MCP server and each hook that runs contextfs from your client's settings, the section " +
    '"## ContextFS" from CLAUDE.md or AGENTS.md, context-map.json, and the .summary files.',
};
