import { call, defineFeature, defineOperation, type Operation } from "@lorepin/core-store";
import { projectState, todoAdd } from "@lorepin/project-state";
import { summarizer } from "@lorepin/summarizer";
import * as z from "zod";
import { ALL_FEATURES, openLorepin, STANDARD_FEATURES, views } from "../../src/index.ts";

const lorepin = await openLorepin({ cwd: "." });
(await lorepin.run("todo add", { text: "Round the tax", priority: "high" })).data.createdAt satisfies string;
(await lorepin.run("todo list")).data satisfies { id: string }[];
(await lorepin.run("status", { ai: false })).data.todoCounts.open satisfies number;
(await lorepin.run("dispatch run", { all: true })).failed satisfies boolean;
// @ts-expect-error: there is no such operation.
await lorepin.run("todo ad", { text: "Round the tax" });
// @ts-expect-error: a field is misspelt.
await lorepin.run("todo add", { text: "Round the tax", priorty: "high" });
// @ts-expect-error: a value is not among the choices.
await lorepin.run("todo add", { text: "Round the tax", priority: "urgent" });
// @ts-expect-error: the text is missing.
await lorepin.run("todo add");
// @ts-expect-error: a todo has no such field.
(await lorepin.run("todo add", { text: "Round the tax" })).data.title;

const few = await openLorepin({ cwd: ".", features: [projectState] });
await few.run("log", { type: "deploy", message: "Version 2" });
// @ts-expect-error: that feature is not in use.
await few.run("recall", { query: "tax" });

await lorepin.run(todoAdd, { text: "Round the tax" });
// @ts-expect-error: a field is misspelt, and the operation is given as an object.
await lorepin.run(todoAdd, { text: "Round the tax", priorty: "high" });
await lorepin.run(todoAdd as Operation, { known: "only at run time" });

const count = defineOperation({
  name: "count",
  summary: "Count the letters of a word",
  effect: "read",
  input: z.object({ word: z.string() }),
  run: (_context, { word }) => word.length,
  render: String,
});
const own = defineFeature({ name: "own", operations: { count: async () => count } });
const last = await openLorepin({ cwd: ".", features: [...STANDARD_FEATURES, own] });
(await last.run("count", { word: "tax" })).data satisfies number;
(await last.run("todo list")).data satisfies { id: string }[];
// @ts-expect-error: a field of the added feature's operation is misspelt.
await last.run("count", { wrod: "tax" });
const first = await openLorepin({ cwd: ".", features: [own, ...ALL_FEATURES] });
(await first.run("count", { word: "tax" })).data satisfies number;
await first.run("dispatch run", { all: true });
const features = [...STANDARD_FEATURES, views, own];
const listed = await openLorepin({ cwd: ".", features });
(await listed.run("count", { word: "tax" })).data satisfies number;
(await listed.run("pulse")).data satisfies string;
// @ts-expect-error: that feature is not in the list.
await listed.run("dispatch run", { all: true });

const { read } = summarizer.operations;
call(read, { file: "cart.js", lines: "1-9" });
// @ts-expect-error: a tool passes misspelt fields.
call(read, { fiel: "cart.js", txet: 42 });
// @ts-expect-error: a tool passes on a field that the operation lacks.
call(read, { ...{ file: "cart.js", smybol: "total" } });
// @ts-expect-error: a tool passes a value of another type.
call(read, { file: 42 });
