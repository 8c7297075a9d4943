// The slash commands. Each needs only the default tools, and no `lorepin` on the PATH.

import { type Load, lazy, type Operation } from "@lorepin/core-store";
import { gitTracker } from "@lorepin/git-tracker";
import { projectState } from "@lorepin/project-state";
import { sessionMemory } from "@lorepin/session-memory";

/** A slash command. The user types it, so its operation runs at once and needs no tool or permission. */
export interface SlashCommand {
  name: string;
  description: string;
  /** The operation to run, with a fixed input. Its result is placed before `task`. */
  run?: { load: Load<Operation>; input?: object };
  /** What the agent is asked to do. */
  task: string;
  /** If the command takes words: what they are, and what the agent is asked to do with them instead. */
  words?: { description: string; task: string };
}

const status = lazy(() => import("./status/operation.ts"))("plainStatus");
const init = lazy(() => import("./setup/init.ts"))("init");

const RELAY = "Tell the user this result in a line or two. There is nothing else to do.";
const SHOW = "Show this to the user as it is, in a code block. There is nothing else to do.";

const COMMANDS: SlashCommand[] = [
  { name: "init", description: "Set Lorepin up in this project", run: { load: init }, task: RELAY },
  { name: "status", description: "Show where the work stands", run: { load: status }, task: SHOW },
  {
    name: "summary",
    description: "Sum up where the work stands",
    run: { load: status, input: { full: true } },
    task: "From this alone, tell the user in a short paragraph what was done, what is unfinished and what comes next. Start no work.",
  },
  {
    name: "whereami",
    description: "Load the project's whole context",
    run: { load: status, input: { full: true } },
    task: "Keep this in mind. Tell the user the branch, the focus, the state of the tree and the top todos. Start no work.",
  },
  {
    name: "focus",
    description: "Show or set this branch's focus",
    run: { load: projectState.operations.focus },
    task: RELAY,
    words: {
      description: "The new focus",
      task: "Call Lorepin's focus tool with them as text, then confirm in one line.",
    },
  },
  {
    name: "todos",
    description: "List the todos, or change them",
    run: { load: projectState.operations["todo list"] },
    task: SHOW,
    words: {
      description: "What to add or change",
      task: "Make that change with Lorepin's todo tool, then confirm in one line. Words that only name a task mean: add it. Do not start the task.",
    },
  },
  {
    name: "git",
    description: "Show the repository's state, or run a git action",
    run: { load: gitTracker.operations["git summary"] },
    task: SHOW,
    words: {
      description: "What to do, such as commit or push",
      task:
        "Do that and no more, with Lorepin's git tool if you have it and otherwise with git in the " +
        "shell; Lorepin logs it either way. Force a push only with --force-with-lease.",
    },
  },
  {
    name: "goodbye",
    description: "Save a session record, with a message for next time",
    task:
      "The user is done for now. Call Lorepin's goodbye tool, with two sentences on where the work " +
      "stands as message and any concrete steps that are left as next. Commit nothing. Then sum the " +
      "record up.",
    words: {
      description: "The message for the next conversation",
      task:
        "Call Lorepin's goodbye tool with them, unchanged, as message, and any concrete steps that are " +
        "left as next. Commit nothing. Then sum the record up.",
    },
  },
  {
    name: "pause",
    description: "Stop recording in this project",
    run: { load: sessionMemory.operations.pause },
    task: RELAY,
  },
  {
    name: "resume",
    description: "Record again after a pause",
    run: { load: sessionMemory.operations.resume },
    task: RELAY,
  },
];

/** Returns the slash commands. `prefix` is what a client puts before their names, which the help shows. */
export const promptsWith = (prefix: string): SlashCommand[] => [
  ...COMMANDS,
  {
    name: "help",
    description: "List Lorepin's commands",
    task: [
      "Tell the user that Lorepin records conversations and git by itself and briefs each new conversation, and list its commands:",
      ...COMMANDS.map(
        ({ name, description, words }) => `- /${prefix}${name}${words ? " [words]" : ""}: ${description}`,
      ),
      "In a terminal, `lorepin --help` has more.",
    ].join("\n"),
  },
];

/** The slash commands, as an MCP server offers them. */
export const PROMPTS: SlashCommand[] = promptsWith("mcp__lorepin__");
