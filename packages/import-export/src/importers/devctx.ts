import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { NewEvent } from "@lorepin/core-store";
import { PRIORITIES } from "@lorepin/project-state/internal";
import * as z from "zod";
import { asStrings, type Intake } from "./intake.ts";
import { itemsOf, maybe, moment, sectionsOf, wordList, words } from "./reader.ts";
import type { Tool } from "./tools.ts";

const FOLDER = ".devctx";

const stateShape = z.object({
  projectName: words,
  description: words,
  currentFocus: words,
  lastUpdated: maybe(moment),
});

const todoShape = z.object({
  id: z.string(),
  text: z.string().trim().min(1),
  status: z.enum(["todo", "in_progress", "done", "blocked"]),
  priority: z.enum(PRIORITIES).catch("medium"),
  branch: words,
  tags: wordList,
  source: z.enum(["manual", "suggested"]).catch("manual"),
  created: moment,
  updated: maybe(moment),
});

const activityShape = z.object({
  timestamp: moment,
  type: z.string().min(1),
  message: z.string(),
  branch: words,
  metadata: maybe(z.record(z.string(), z.unknown())),
});

function readActivity(intake: Intake, file: string): void {
  const met = new Map<string, number>();
  for (const line of intake.reader.lines(file, activityShape)) {
    const { timestamp: at, type, message, branch, metadata } = line;
    // Lines have no ids, and two may be the same.
    const key = JSON.stringify(line);
    met.set(key, (met.get(key) ?? 0) + 1);
    const data = asStrings(metadata);
    const event: NewEvent = {
      at,
      type,
      message,
      branch: branch || null,
      data,
      source: type.startsWith("session_") ? "hook" : "log",
    };
    // The reflog's event for a commit has this id, so that it is there once.
    const asGits =
      type === "commit" &&
      data.hash &&
      ({ id: `commit:${data.hash}`, source: "git", data: { ...data, sha: data.hash } } as const);
    intake.event(`${key} ${met.get(key)}`, { ...event, ...asGits });
  }
}

function readSession(intake: Intake, file: string): undefined {
  const [text, key] = [intake.reader.text(file), basename(file, ".md")];
  const at = Date.parse(`${key.replace(/T(\d\d)-(\d\d)-/, "T$1:$2:")}Z`);
  if (!text || Number.isNaN(at)) return text ? intake.reader.skip(file, "its name is no time") : undefined;
  const [head = "", sections] = [text.split(/^## /m)[0], sectionsOf(text.replace(/^\*ℹ️.*$/m, ""))];
  const others = [...sections].filter(
    ([heading]) => !/^(?:Unfinished work|Suggested next steps|Auto-generated todos)$/.test(heading),
  );
  intake.record({
    key,
    at,
    branch: head.match(/^\*\*Branch:\*\* (.+)/m)?.[1]?.trim(),
    message: head.match(/^> ([\s\S]*?)\n+---/m)?.[1],
    summary: others.map(([, body]) => body).join("\n\n") || head.split(/^---$/m)[1]?.trim() || "",
    unfinished: itemsOf(sections.get("Unfinished work")),
    nextSteps: itemsOf(sections.get("Suggested next steps")),
  });
}

export const devctx: Tool = {
  isHere: (root) => existsSync(join(root, FOLDER)),
  async read(intake) {
    const { reader, project } = intake;
    const at = (name: string): string => join(project.location.root, FOLDER, name);
    const { projectName, description, currentFocus, lastUpdated } =
      reader.json(at("state.json"), stateShape) ?? {};
    intake.profile({ name: projectName, description });
    if (currentFocus)
      intake.branchText(await project.branch(), "focus", currentFocus, lastUpdated ?? Date.now());
    for (const { id, created, updated, ...todo } of reader.each(
      at("todos.json"),
      todoShape,
      reader.json(at("todos.json"), z.array(z.unknown())),
    ))
      intake.todo({ ...todo, key: id, branch: todo.branch || null, at: created, changedAt: updated });
    readActivity(intake, at("activity.log"));
    for (const file of reader.files(at("sessions"), ".md")) readSession(intake, file);
    // A file's name has __ for each /, and a branch's name may have __ of its own.
    const branches = (
      await project.git(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"])
    ).split("\n");
    for (const file of reader.files(at("branches"), ".md")) {
      const [name, text] = [basename(file, ".md"), reader.text(file)?.trim()];
      const branch = branches.find((it) => it.replaceAll("/", "__") === name) ?? name.replaceAll("__", "/");
      if (text) intake.branchText(branch, "notes", text, Math.round(statSync(file).mtimeMs));
    }
    return undefined;
  },
  removal:
    "To be rid of devctx, remove its MCP server from your client, the lines from DEVCTX:START to DEVCTX:END in CLAUDE.md, " +
    'and those from "devctx hook start" to "devctx hook end" in post-commit, post-checkout, post-merge and pre-push in .git/hooks.',
};
