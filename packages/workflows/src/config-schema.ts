// A project's .lorepin/config.json as JSON Schema, for editors. It is made from what checks the file.
import { automationShape, monitoringShape, serviceShape } from "@lorepin/automations/shapes";
import { DEFAULT_CONFIG } from "@lorepin/core-store";
import { pathOf, SETTINGS, type SettingKey } from "@lorepin/core-store/settings";
import { agentSchema, TOOL_NAMES } from "@lorepin/dispatch-engine";
import * as z from "zod";

const USER_ONLY = "Only your own config can set this, so it is ignored here.";

const ABOUT: Partial<Record<SettingKey, string>> = {
  "brief.maxCharacters": "How long the brief may be.",
  "cues.enabled": "Whether agents are told of notes and earlier fixes as they work.",
  "dispatch.format": "How tasks are put to the model.",
  "dispatch.protocols": "Whether the protocols that match join a task's prompt.",
  "instructions.file": "The file that holds Lorepin's block, from the repository's root.",
  "instructions.live": "Whether the block also has the focus and the todos.",
  "instructions.greeting": "Whether the block asks the agent to open with where the work stands.",
};

/** Lorepin passes over other keys and tools, which here are most likely slips. */
const agent = agentSchema.extend({ tools: z.array(z.enum(TOOL_NAMES)).optional() }).strict();

const guarded = z.object({
  agents: z
    .record(z.string(), agent)
    .describe("Agents for dispatched tasks, by name. They need `lorepin trust`."),
  automations: z.array(automationShape).describe("What runs by itself. They need `lorepin trust`."),
  services: z.record(z.string(), serviceShape).describe("Services to probe, by name."),
  monitoring: monitoringShape.describe("How often services are probed, and where notifications go."),
});

function settingSchema(key: SettingKey): object {
  const { type, bounds, userOnly } = SETTINGS[key];
  const [group, name] = pathOf(key);
  if (userOnly) return { deprecationMessage: USER_ONLY, doNotSuggest: true };
  return { type, ...bounds, default: Reflect.get(DEFAULT_CONFIG[group], name), description: ABOUT[key] };
}

function groupSchema(keys: SettingKey[]): object {
  const properties = Object.fromEntries(keys.map((key) => [pathOf(key)[1], settingSchema(key)]));
  const isUsers = keys.every((key) => SETTINGS[key].userOnly);
  return { type: "object", properties, additionalProperties: false, ...(isUsers && { doNotSuggest: true }) };
}

/** Where one word will do for a list of them, the check only sees the list. */
const oneOrMore: z.core.ToJSONSchemaParams["override"] = ({ jsonSchema, path }) => {
  if (jsonSchema.type === "array" && /^(?:event_type|pattern)$/.test(String(path.at(-1))))
    Object.assign(jsonSchema, { ...(jsonSchema.items as object), type: ["string", "array"] });
};

export function configSchema(): object {
  const groups = Map.groupBy(Object.keys(SETTINGS) as SettingKey[], (key) => pathOf(key)[0]);
  const { $schema, properties } = z.toJSONSchema(guarded, {
    io: "input",
    target: "draft-7",
    override: oneOrMore,
  });
  return {
    $schema,
    title: "Lorepin's project config",
    type: "object",
    allowComments: true,
    allowTrailingCommas: true,
    additionalProperties: false,
    properties: {
      $schema: { type: "string" },
      ...Object.fromEntries([...groups].map(([group, keys]) => [group, groupSchema(keys)])),
      prices: { deprecationMessage: USER_ONLY, doNotSuggest: true },
      ...properties,
    },
  };
}
