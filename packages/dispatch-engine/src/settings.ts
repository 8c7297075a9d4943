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
    description: "How tasks are put to the model.",
  },
  runner: { ...setting.oneOf(RUNNERS), default: "api", userOnly: true },
  cache: { ...setting.flag, default: true, userOnly: true },
  protocols: {
    ...setting.flag,
    default: true,
    description: "Whether the protocols that match join a task's prompt.",
  },
  clarity: { ...setting.flag, default: false, userOnly: true },
  clarityModel: { ...modelNameSetting, userOnly: true },
  clarityUrl: { ...setting.address, userOnly: true },
  dailyUsd: { ...dollars, default: 20, userOnly: true },
  background: { ...setting.flag, default: false, userOnly: true },
  readable: {
    ...setting.text("whole paths, which may start with ~, with colons between them", (paths) =>
      paths.split(":").every((path) => /^~?\//.test(path)),
    ),
    userOnly: true,
  },
});

export type DispatchSettings = typeof dispatchSettings.defaults;
