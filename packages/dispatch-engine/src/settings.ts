import { defineSettings, type Setting, setting } from "@lorepin/core-store";
import { modelNameSetting } from "@lorepin/llm/internal";

/** The ways in which a task can be put to the model. */
export const FORMATS = ["natural_language", "typed_pseudocode", "dsl", "toon", "codeact", "auto"] as const;
export type Format = (typeof FORMATS)[number];

/** The user's own coding agents that can run a task. */
export const CLIENTS = ["claude-code", "codex"] as const;
export type ClientName = (typeof CLIENTS)[number];

/** What runs an agent. "api" is Lorepin's own loop, with a key for the Anthropic API. */
export const RUNNERS = ["api", ...CLIENTS] as const;
export type RunnerName = (typeof RUNNERS)[number];

const dollars: Setting<number> = {
  type: "number",
  expects: "a number of dollars from 0 to 1000000",
  accepts: (value): value is number => typeof value === "number" && value >= 0 && value <= 1_000_000,
};

/** How tasks are run, and what they may cost. */
export const dispatchSettings = defineSettings("dispatch", {
  format: {
    ...setting.oneOf(FORMATS),
    default: "natural_language",
    description: "The format in which a task is written for the model. With `auto`, the task's type decides.",
  },
  runner: {
    ...setting.oneOf(RUNNERS),
    default: "api",
    userOnly: true,
    description: "What runs an agent that names no runner of its own.",
  },
  cache: { ...setting.flag, default: true, userOnly: true, description: "Use Anthropic's prompt cache." },
  protocols: {
    ...setting.flag,
    default: true,
    description: "Add the matching protocols (saved instructions) to a task's prompt.",
  },
  clarity: {
    ...setting.flag,
    default: false,
    userOnly: true,
    description: "Have a local Ollama model rewrite each task more clearly before it is sent.",
  },
  clarityModel: {
    ...modelNameSetting,
    userOnly: true,
    description:
      "The model for `dispatch.clarity`. By default it is your Ollama model from `llm.model`, or else `qwen2.5:7b`.",
  },
  clarityUrl: {
    ...setting.address,
    userOnly: true,
    description: "The address of the Ollama server for `dispatch.clarity`.",
  },
  dailyUsd: {
    ...dollars,
    default: 20,
    userOnly: true,
    description: "The most that all dispatched agents may spend in a day, in dollars.",
  },
  background: {
    ...setting.flag,
    default: false,
    userOnly: true,
    description: "Let the daemon run the tasks that automations queue. This spends money.",
  },
  readable: {
    ...setting.text("whole paths, which may start with ~, with colons between them", (paths) =>
      paths.split(":").every((path) => /^~?\//.test(path)),
    ),
    userOnly: true,
    description:
      "More folders that an agent's commands may read, separated by colons, as in `~/sdk:/srv/data`.",
  },
});

export type DispatchSettings = typeof dispatchSettings.defaults;
