// A project's .lorepin/config.json as JSON Schema, for editors. It is made from what checks the file.

import { automationShape, monitoringShape, serviceShape } from "@lorepin/automations/internal";
import type { Setting, SettingsGroup } from "@lorepin/core-store";
import { settingsOf } from "@lorepin/core-store/internal";
import { agentSchema, TOOL_NAMES } from "@lorepin/dispatch-engine/internal";
import { ALL_FEATURES } from "@lorepin/sdk";
import { withCore } from "@lorepin/sdk/internal";
import * as z from "zod";

const IGNORED = {
  deprecationMessage: "Only your own config can set this, so it is ignored here.",
  doNotSuggest: true,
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

function settingSchema({ type, bounds, userOnly, description, default: usual }: Setting): object {
  return userOnly ? IGNORED : { type, ...bounds, default: usual, description };
}

function groupSchema({ settings, each }: SettingsGroup): object {
  if (each?.userOnly) return IGNORED;
  const properties = Object.fromEntries(
    Object.entries(settings).map(([name, it]) => [name, settingSchema(it)]),
  );
  const isUsers = Object.values(settings).every(({ userOnly }) => userOnly);
  return { type: "object", properties, additionalProperties: false, ...(isUsers && { doNotSuggest: true }) };
}

/** Where one word will do for a list of them, the check only sees the list. */
const oneOrMore: z.core.ToJSONSchemaParams["override"] = ({ jsonSchema, path }) => {
  if (jsonSchema.type === "array" && /^(?:event_type|pattern)$/.test(String(path.at(-1))))
    Object.assign(jsonSchema, { ...(jsonSchema.items as object), type: ["string", "array"] });
};

export function configSchema(): object {
  const groups = settingsOf(withCore(ALL_FEATURES));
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
      ...Object.fromEntries(groups.map((group) => [group.name, groupSchema(group)])),
      ...properties,
    },
  };
}
