import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "@lorepin/core-store";
import { homeFolder } from "@lorepin/core-store/internal";
import * as z from "zod";
import { itemsOf, optionalText, textList, timestamp } from "./reader.ts";
import type { ImportStaging, ToolImporter } from "./staging.ts";

const SIDECAR = ".summary";

const sessionShape = z.object({
  session_id: optionalText,
  generated_at: timestamp,
  summary: z.string(),
  decisions: textList,
  open_questions: textList,
  next_steps: textList,
  files_discussed: textList,
});

const sessionFile = ({ location: { root }, env }: Project): string =>
  join(homeFolder(env), ".claude", "sessions", "summaries", root.replace(/[/ ]|\.\./g, "-"), "latest.json");

function readSidecar(staging: ImportStaging, path: string): undefined {
  const file = join(staging.project.location.root, path);
  const text = staging.reader.text(file);
  if (text === undefined) return;
  const field = (name: string): string | undefined =>
    text.match(new RegExp(`^${name}: *(.+)`, "m"))?.[1]?.trim();
  const said = [field("Purpose"), field("Summary")].filter(Boolean).join(". ");
  if (!said) return staging.reader.skip(file, "it has no purpose");
  const points = [
    ...itemsOf(text.match(/^Core logic:\n((?:\s+- .*\n)*)/m)?.[1]),
    ...(field("Topics")?.split(/, */) ?? []),
  ];
  staging.summary(path.slice(0, -SIDECAR.length), field("hash") ?? "", said, points);
}

function readSession(staging: ImportStaging, file: string): undefined {
  const session = staging.reader.json(file, sessionShape);
  if (!session) return;
  const { session_id, generated_at: at, summary, next_steps: nextSteps, files_discussed: files } = session;
  if (summary.startsWith("[MOCK]"))
    return staging.reader.skip(file, "it is a placeholder, written without a model");
  staging.record({
    key: `${session_id} ${at}`,
    at,
    summary: files.length > 0 ? `${summary} Files: ${files.join(", ")}` : summary,
    message: summary,
    nextSteps,
  });
  for (const text of session.decisions) staging.note({ kind: "decision", text, at });
  for (const text of session.open_questions) staging.note({ kind: "question", text, at });
  for (const text of nextSteps.filter((it) => it.trim()))
    staging.todo({ key: text, text, at, source: "suggested" });
}

export const contextfs: ToolImporter = {
  hasData: (project) =>
    existsSync(join(project.location.root, "context-map.json")) || existsSync(sessionFile(project)),
  async read(staging) {
    // Ignored files are listed too, since most projects have git ignore their summaries.
    const options = ["-z", "--cached", "--others", "--exclude=node_modules"];
    const listed = await staging.project.git(["ls-files", ...options, "--", `*${SIDECAR}`]);
    for (const path of new Set(listed.split("\0").filter((it) => it.endsWith(SIDECAR))))
      readSidecar(staging, path);
    return readSession(staging, sessionFile(staging.project));
  },
  removal:
    "To be rid of ContextFS, remove its MCP server and each hook that runs contextfs from your client's settings, the section " +
    '"## ContextFS" from CLAUDE.md or AGENTS.md, context-map.json, and the .summary files.',
};
