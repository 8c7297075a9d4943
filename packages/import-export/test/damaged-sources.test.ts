import { data, initProject } from "@lorepin/feature-testkit";
import { type Folder, Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";

const AT = "2026-03-01T10:00:00.000Z";

/** A record whose fields are each right, missing, or anything at all. */
const mangled = (right: object) =>
  fc.record(
    Object.fromEntries(
      Object.entries(right).map(([name, value]) => [
        name,
        fc.oneof(
          { weight: 3, arbitrary: fc.constant(value) },
          { weight: 1, arbitrary: fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.string({ unit: "binary" })) },
        ),
      ]),
    ),
    { requiredKeys: [] },
  );
const json = (value) => value.map((it) => JSON.stringify(it));
const lines = (record) =>
  fc.array(fc.oneof(json(record), fc.string()), { maxLength: 4 }).map((all) => all.join("\n"));
const markdown = (...pieces: string[]) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces, "---", ""), fc.string({ unit: "grapheme" })))
    .map((all) => all.join("\n"));

const OLD = "../home/.claude/projects/project-0123abcd";

/** For each tool: one thing that is sound, and files beside it that may hold anything. */
const TOOLS = {
  devctx: {
    sound: (text: string) => [
      ".devctx/todos.json",
      JSON.stringify([{ id: text, text, status: "todo", priority: "low", created: AT }]),
    ],
    table: "todos",
    files: {
      ".devctx/state.json": json(
        mangled({ projectName: "Shop", description: "Sells", currentFocus: "Refunds" }),
      ),
      ".devctx/activity.log": lines(
        mangled({ timestamp: AT, type: "deploy", message: "Up", branch: "main", metadata: {} }),
      ),
      ".devctx/sessions/2026-03-01T10-00-00.md": markdown(
        "# Session: x",
        "**Branch:** main",
        "> Ask",
        "## What happened",
        "- One",
      ),
    },
  },
  "claude-project": {
    sound: (text: string) => [`${OLD}/memory/discoveries.md`, `## ${AT}\n\n${text}\n\n---\n`],
    table: "notes",
    files: {
      ".claude-project": json(
        mangled({
          version: "4",
          name: "Shop",
          agents: { a: { role: "A" } },
          automations: [],
          services: {},
        }).map((it) => ({ ...it, project_id: "0123abcd-0" })),
      ),
      [`${OLD}/events.jsonl`]: lines(mangled({ id: "e", ts: AT, type: "deploy", data: { summary: "Up" } })),
      [`${OLD}/dispatches/a.json`]: json(
        mangled({
          id: "a",
          title: "Draft",
          status: "completed",
          created: AT,
          result: "Fine",
          priority: "high",
          tool_calls: [],
        }),
      ),
      [`${OLD}/memory/decisions.md`]: markdown(
        `## ${AT}`,
        "**Decision:** Cents",
        "**Rationale:**",
        "*Tags: a,b*",
      ),
      [`${OLD}/memory/WAKEUP.md`]: markdown(
        "## Last Session Summary",
        "## Critical Facts",
        "- [x] Which? → *That*",
        "- One",
      ),
    },
  },
  contextfs: {
    sound: (text: string, repo: Folder) => [
      `../home/.claude/sessions/summaries/${repo.path.replaceAll("/", "-")}/latest.json`,
      JSON.stringify({ generated_at: AT, summary: "Began", decisions: [text] }),
    ],
    table: "notes",
    files: {
      "README.md.summary": markdown("Purpose: Sells", "Core logic:", "  - One", "hash: 0123456789abcdef"),
    },
  },
};

test.each(Object.entries(TOOLS))(
  "whatever else %s left, what is sound comes in, and nothing comes twice",
  async (source, { sound, table, files }) => {
    using box = new Sandbox();
    const repo = await initProject(box.repo());
    let round = 0;
    const property = fc.asyncProperty(fc.record(files), async (texts) => {
      for (const [file, text] of [...Object.entries(texts), sound(`Sound number ${round++}`, repo)])
        repo.write(file, text);
      const first = await data(repo, "import", { source });
      expect(first.counts[table].added).toBeGreaterThan(0);
      const again = await data(repo, "import", { source });
      expect(Object.entries(again.counts).filter(([, { added }]) => added > 0)).toEqual([]);
    });
    await fc.assert(property, { seed: 5, numRuns: 25 });
  },
);
