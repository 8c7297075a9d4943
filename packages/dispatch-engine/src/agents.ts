// Agents come from three places: Lorepin itself, the user's config and a trusted repository's config.

import { type Env, type Location, LorepinError, refusal } from "@lorepin/core-store";
import {
  type ConfigDeclaration,
  clip,
  oneLine,
  readDeclarations,
  trustError,
  trustOf,
} from "@lorepin/core-store/internal";
import * as z from "zod";
import { checkField } from "./fields.ts";
import { DEFAULT_AGENT } from "./queue/task.ts";
import { RUNNERS, type RunnerName } from "./settings.ts";

/** The tools that an agent can have. The model is given them in this order, which the prompt cache depends on. */
export const TOOL_NAMES = [
  "read_file",
  "list_files",
  "write_file",
  "edit_file",
  "bash",
  "log_event",
  "search",
  "refs",
  "recall",
] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

const READING: ToolName[] = ["read_file", "list_files", "search", "refs", "recall"];
const WRITING: ToolName[] = ["write_file", "edit_file", "bash"];

const prose = z.string().max(200_000);

/** The schema of one entry under "agents" in a config file. */
export const agentSchema = z.object({
  role: z
    .string()
    .max(1000)
    .optional()
    .describe("The agent's role, such as Code reviewer. It goes into the system prompt."),
  runner: z.enum(RUNNERS).optional().describe("What runs this agent. The default is `dispatch.runner`."),
  model: z
    .string()
    .regex(/^\w\S{0,200}$/, "give a model's name, without spaces")
    .default("sonnet")
    .describe(
      "A Claude model's id, or `haiku`, `sonnet` or `opus`. For Codex, give an OpenAI model's id; a Claude name there means Codex's own default.",
    ),
  backend: z.string().default("claude"),
  instructions: prose.optional().describe("Text for the system prompt."),
  system_prompt: prose
    .optional()
    .describe("More text for the system prompt. It comes before `instructions`."),
  tools: z.array(z.string()).default(READING).describe("The tools that the agent may call."),
  check: checkField
    .optional()
    .describe(
      "The command that checks the work, for tasks that name none. It gets the agent's answer on standard input.",
    ),
  max_tokens: z
    .int()
    .min(1)
    .max(128_000)
    .default(16_000)
    .describe("The most tokens in one reply, including thinking. Codex ignores this."),
  max_turns: z.int().min(1).max(1000).default(50).describe("The most replies in one run."),
  max_seconds: z
    .int()
    .min(1)
    .max(86_400)
    .default(1200)
    .describe("The time limit for the agent. The check gets the same time again."),
  max_cost_usd: z
    .number()
    .positive()
    .max(10_000)
    .default(2)
    .describe("The most that one run may cost, in dollars."),
});

/** The last three are labels that other tools use. They have no effect here. */
const KNOWN_KEYS = [...Object.keys(agentSchema.shape), "tags", "trigger", "description"];

const BUILT_IN = {
  role: "Software engineer",
  instructions:
    "Find the cause before you change anything, and make the smallest change that does the whole task, in the " +
    "style of the code around it. Run the tests that cover it. Never weaken a test to make it pass. If the task " +
    "only asks a question, answer it and change nothing.",
  tools: TOOL_NAMES,
};

/** An agent's config, with its defaults filled in. */
export interface AgentConfig {
  name: string;
  scope: "built-in" | ConfigDeclaration["scope"];
  role: string | null;
  /** Null if it names none, and takes the user's `dispatch.runner`. */
  runner: RunnerName | null;
  model: string;
  backend: string;
  instructions: string;
  tools: ToolName[];
  check: string | null;
  limits: { replyTokens: number; turns: number; seconds: number; usd: number };
  /** The tools and settings in its config that Lorepin does not know. */
  ignored: string[];
}

export const canWrite = ({ tools }: AgentConfig): boolean => tools.some((tool) => WRITING.includes(tool));

/** Codex takes its own model in the place of one of these. */
export const isClaudeModel = (model: string): boolean => /^(?:haiku$|sonnet$|opus$|claude-)/.test(model);

function toAgent(
  name: string,
  scope: AgentConfig["scope"],
  given: z.output<typeof agentSchema>,
  keys: string[],
): AgentConfig {
  const ignored = [
    ...given.tools.filter((tool) => !TOOL_NAMES.some((it) => it === tool)).map((it) => `tool ${it}`),
    ...keys.filter((key) => !KNOWN_KEYS.includes(key)).map((it) => `setting ${it}`),
  ];
  return {
    name,
    scope,
    role: given.role ?? null,
    runner: given.runner ?? null,
    model: given.model,
    backend: given.backend,
    instructions: [given.system_prompt, given.instructions].filter(Boolean).join("\n\n"),
    tools: TOOL_NAMES.filter((tool) => given.tools.includes(tool)),
    check: given.check ?? null,
    limits: {
      replyTokens: given.max_tokens,
      turns: given.max_turns,
      seconds: given.max_seconds,
      usd: given.max_cost_usd,
    },
    ignored: ignored.map((it) => clip(oneLine(it), 60)),
  };
}

function parseAgent({ name, scope, file, value, lineOf }: ConfigDeclaration): AgentConfig {
  const { data, error } = agentSchema.safeParse(value);
  if (data) return toAgent(name, scope, data, Object.keys(value as object));
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  const key = oneLine(["agents", name, ...path].join("."));
  const line = lineOf(path as (string | number)[]);
  throw new LorepinError("BAD_FILE", `${file} has a wrong ${key} at line ${line} (${message}).`, {
    hint: "Fix it and try again.",
  });
}

/** The agents that the config files define. The files are read once, when this is constructed. */
export class Roster {
  readonly #declared: Map<string, ConfigDeclaration>;
  /** Why the repository's agents do not run, if they do not. */
  readonly distrust: LorepinError | undefined;

  constructor(location: Location, env: Env) {
    const declarations = readDeclarations(location, env);
    this.#declared = new Map(
      declarations.filter(({ section }) => section === "agents").map((it) => [it.name, it]),
    );
    this.distrust = trustError(trustOf(location, env, declarations));
  }

  get names(): string[] {
    return [...new Set([DEFAULT_AGENT, ...this.#declared.keys()])];
  }

  /** Returns the agent whether or not it may run. `obstacle` says if it may not. */
  get(name: string): AgentConfig {
    const declaration = this.#declared.get(name);
    if (declaration) return parseAgent(declaration);
    if (name === DEFAULT_AGENT) return toAgent(name, "built-in", agentSchema.parse(BUILT_IN), []);
    throw new LorepinError("NOT_FOUND", `There is no agent called ${clip(oneLine(name), 60)}.`, {
      hint: `Choose from ${clip(oneLine(this.names.join(", ")), 300)}, or add it to "agents" in .lorepin/config.json.`,
    });
  }

  /** Why an agent cannot run, if it cannot. */
  obstacle({ name, scope, runner, backend }: AgentConfig): LorepinError | undefined {
    // Its tasks wait for the trust. They are not given to the built-in or the user's agent of the same name.
    if (scope === "project" && this.distrust) return this.distrust;
    if (backend === "claude" || (backend === "openai" && runner === "codex")) return undefined;
    return refusal(
      oneLine(`Agent ${name} has the backend ${backend}, which its runner cannot use.`),
      'Remove its "backend". For a model that is not Claude, give it "runner": "codex", or have an outside agent take the task.',
    );
  }
}
