import { explain, refusal } from "@lorepin/core-store";
import { clip, oneLine } from "@lorepin/core-store/internal";
import type { ToolSpec } from "@lorepin/llm/internal";
import * as z from "zod";
import type { ToolName } from "../agents.ts";
import { editFile, listFiles, readFile, writeFile } from "./files.ts";
import { type AgentTool, defineTool, type ToolContext } from "./tool.ts";

const bash = defineTool({
  description:
    "Run a bash command in the repository's root, with no network and no input. Each call is a new shell, and " +
    "whatever it starts ends with it. Only the repository and $TMPDIR keep what is written.",
  input: z.object({
    command: z.string().min(1).max(30_000),
    timeout_seconds: z.int().min(1).max(600).optional().describe("120 if not given"),
  }),
  async run({ command, timeout_seconds: seconds = 120 }, { shell, signal }) {
    if (!shell) throw refusal("No command can be run here.", "Use the other tools.");
    const { ending, output } = await shell({ text: command, seconds, signal });
    return [output.trimEnd(), `[${ending}]`].filter(Boolean).join("\n");
  },
});

const logEvent = defineTool({
  description: "Add an event to the project's activity log, for something that people should hear of.",
  input: z.object({
    type: z
      .string()
      .regex(/^[\w.:-]{1,40}$/)
      .describe("One word, such as note or finding"),
    message: z.string().trim().min(1).max(2000),
  }),
  run({ type, message }, { log }) {
    log(type.toLowerCase(), message);
    return "Logged.";
  },
});

const search = defineTool({
  description:
    "Find the functions for a question, name or error, with their matching lines. Call it before you browse.",
  input: z.object({ query: z.string().min(1), path: z.string().optional().describe("Only in this folder") }),
  run: (input, { lookUp }) => lookUp("search", input),
});

const refs = defineTool({
  description: "List the uses of a function, method, type or constant, with their lines.",
  input: z.object({
    name: z.string().min(1).describe("total, Cart.total or src/cart.ts#total"),
    path: z.string().optional().describe("Only in this folder"),
  }),
  run: (input, { lookUp }) => lookUp("refs", input),
});

const recall = defineTool({
  description:
    "Search the project's notes, past conversations, todos and commits for what was decided or tried before.",
  input: z.object({
    query: z.string().optional(),
    around: z.string().optional().describe("A hit's id, to read more"),
  }),
  run: (input, { lookUp }) => lookUp("recall", input),
});

const TOOLS: Record<ToolName, AgentTool> = {
  read_file: readFile,
  list_files: listFiles,
  write_file: writeFile,
  edit_file: editFile,
  bash,
  log_event: logEvent,
  search,
  refs,
  recall,
};

export function toolSpecs(names: ToolName[]): ToolSpec[] {
  // Limits are left out of the schemas to save tokens. A model that exceeds one is told so.
  const lean = (key: string, value: unknown): unknown =>
    /^(?:\$schema|m(?:in|ax)(?:imum|Length))$/.test(key) ? undefined : value;
  return names.map((name) => ({
    name,
    description: TOOLS[name].description,
    input_schema: JSON.parse(JSON.stringify(z.toJSONSchema(TOOLS[name].input, { io: "input" }), lean)),
  }));
}

/** A model can name any tool it likes, so the name is checked against the tools that it was given. */
export async function callTool(
  { name, input }: { name: string; input: unknown },
  given: ToolName[],
  context: ToolContext,
): Promise<{ text: string; isError: boolean }> {
  try {
    const known = given.find((it) => it === name);
    if (!known)
      throw refusal(
        `Refused: you were not given the tool ${clip(oneLine(name), 60)}.`,
        `You have: ${given.join(", ") || "none"}.`,
      );
    const { data, error } = TOOLS[known].input.safeParse(input);
    if (!data) throw refusal(`The input is wrong: ${oneLine(z.prettifyError(error))}.`, "Call it again.");
    return { text: (await TOOLS[known].run(data, context)).toWellFormed(), isError: false };
  } catch (error) {
    context.signal.throwIfAborted();
    return { text: explain(error).toWellFormed(), isError: true };
  }
}
