import { call } from "@lorepin/core-store";
import { projectState } from "@lorepin/project-state";
import { summarizer } from "@lorepin/summarizer";
import { openLorepin } from "../../src/open.ts";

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

const { read } = summarizer.operations;
call(read, { file: "cart.js", lines: "1-9" });
// @ts-expect-error: a tool passes misspelt fields.
call(read, { fiel: "cart.js", txet: 42 });
// @ts-expect-error: a tool passes on a field that the operation lacks.
call(read, { ...{ file: "cart.js", smybol: "total" } });
// @ts-expect-error: a tool passes a value of another type.
call(read, { file: 42 });
