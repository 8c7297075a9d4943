import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { NewEvent } from "@lorepin/core-store";
import { PRIORITIES } from "@lorepin/project-state/internal";
import * as z from "zod";
import { itemsOf, maybe, optionalText, sectionsOf, textList, timestamp } from "./reader.ts";
import { asStrings, type ImportStaging, type ToolImporter } from "./staging.ts";

const FOLDER = ".devctx";

const stateShape = z.object({
  projectName: optionalText,
  description: optionalText,
  currentFocus: optionalText,
  lastUpdated: maybe(timestamp),
});

const todoShape = z.object({
  id: z.string(),
  text: z.string().trim().min(1),
  status: z.enum(["todo", "in_progress", "done", "blocked"]),
  priority: z.enum(PRIORITIES).catch("medium"),
  branch: optionalText,
  tags: textList,
  source: z.enum(["manual", "suggested"]).catch("manual"),
  created: timestamp,
  updated: maybe(timestamp),
});

const activityShape = z.object({
  timestamp,
  type: z.string().min(1),
  message: z.string(),
  branch: optionalText,
  metadata: maybe(z.record(z.string(), z.unknown())),
});

function readActivity(staging: ImportStaging, file: string): void {
  const occurrences = new Map<string, number>();
  for (const line of staging.reader.lines(file, activityShape)) {
    const { timestamp: at, type, message, branch, metadata } = line;
    // Lines have no ids, and two may be the same.
    const key = JSON.stringify(line);
    occurrences.set(key, (occurrences.get(key) ?? 0) + 1);
    const data = asStrings(metadata);
    const source = type.startsWith("session_") ? "hook" : "log";
    const event: NewEvent = { at, type, message, branch: branch || null, data, source };
    // A commit gets the id that the reflog's event for it has, so that it is logged only once.
    if (type === "commit" && data.hash)
      Object.assign(event, { id: `commit:${data.hash}`, source: "git", data: { ...data, sha: data.hash } });
    staging.event(`${key} ${occurrences.get(key)}`, event);
  }
}

function readSession(staging: ImportStaging, file: string): undefined {
  const [text, key] = [staging.reader.text(file), basename(file, ".md")];
  const at = Date.parse(`${key.replace(/T(\d\d)-(\d\d)-/, "T$1:$2:")}Z`);
  if (!text || Number.isNaN(at)) return text ? staging.reader.skip(file, "its name is no time") : undefined;
  const [head = "", sections] = [text.split(/^## /m)[0], sectionsOf(text.replace(/^\*ℹ️.*$/m, ""))];
  const others = [...sections].filter(
    ([heading]) => !/^(?:Unfinished work|Suggested next steps|Auto-generated todos)$/.test(heading),
  );
  staging.record({
    key,
    at,
    branch: head.match(/^\*\*Branch:\*\* (.+)/m)?.[1]?.trim() ?? null,
    message: head.match(/^> ([\s\S]*?)\n+---/m)?.[1],
    summary: others.map(([, body]) => body).join("\n\n") || head.split(/^---$/m)[1]?.trim() || "",
    unfinished: itemsOf(sections.get("Unfinished work")),
    nextSteps: itemsOf(sections.get("Suggested next steps")),
  });
}

export const devctx: ToolImporter = {
  hasData: ({ location }) => existsSync(join(location.root, FOLDER)),
  async read(staging) {
    const { reader, project } = staging;
    const at = (name: string): string => join(project.location.root, FOLDER, name);
    const { projectName, description, currentFocus, lastUpdated } =
      reader.json(at("state.json"), stateShape) ?? {};
    staging.profile({ name: projectName, description });
    if (currentFocus) staging.branchText(staging.branch, "focus", currentFocus, lastUpdated ?? Date.now());
    const todos = reader.json(at("todos.json"), z.array(z.unknown()));
    for (const { id, created, updated, ...todo } of reader.each(at("todos.json"), todoShape, todos))
      staging.todo({ ...todo, key: id, branch: todo.branch || null, at: created, changedAt: updated });
    readActivity(staging, at("activity.log"));
    for (const file of reader.files(at("sessions"), ".md")) readSession(staging, file);
    // A file's name has __ for each /, and a branch's name may have __ of its own.
    const branches = await project.git(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"]);
    const byFileName = Map.groupBy(branches.split("\n"), (it) => it.replaceAll("/", "__"));
    for (const file of reader.files(at("branches"), ".md")) {
      const [name, text] = [basename(file, ".md"), reader.text(file)?.trim()];
      const branch = byFileName.get(name)?.[0] ?? name.replaceAll("__", "/");
      if (text) staging.branchText(branch, "notes", text, Math.round(statSync(file).mtimeMs));
    }
    return undefined;
  },
  removal:
    "To be rid of devctx, remove its MCP server from your client, the lines from DEVCTX:START to DEVCTX:END in CLAUDE.md, " +
    'and those from "devctx hook start" to "devctx hook end" in post-commit, post-checkout, post-merge and pre-push in .git/hooks.',
};
