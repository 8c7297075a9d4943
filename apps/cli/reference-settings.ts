// The page of settings, from the schemas that check a config file.

import { automationShape, monitoringShape, serviceShape } from "@lorepin/automations/internal";
import type { SettingsGroup } from "@lorepin/core-store";
import { settingsOf } from "@lorepin/core-store/internal";
import { agentSchema, TOOL_NAMES } from "@lorepin/dispatch-engine/internal";
import { ALL_FEATURES } from "@lorepin/sdk";
import { withCore } from "@lorepin/sdk/internal";
import * as z from "zod";
import { codeList, generatedPage, inCode, markdownTable } from "./markdown.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

const jsonSchemaOf = (schema: z.ZodType): JsonSchema => z.toJSONSchema(schema, { io: "input" });
const propertiesOf = ({ properties = {} }: JsonSchema) => properties as Record<string, JsonSchema>;

const defaultCell = (value: unknown): string =>
  value === undefined ? "" : codeList(typeof value === "object" ? Object.values(Object(value)) : [value]);

function meaning(description: string, { enum: choices, minimum, maximum }: JsonSchema = {}): string {
  const hasRange = minimum !== undefined && maximum !== undefined;
  const range = hasRange && `From ${minimum.toLocaleString("en")} to ${maximum.toLocaleString("en")}.`;
  return [description, choices && `One of ${codeList(choices)}.`, range].filter(Boolean).join(" ");
}

function settingRows({ name: group, settings, each }: SettingsGroup): string[][] {
  const all: Record<string, Partial<SettingsGroup["settings"][string]>> = each
    ? { "<name>": each }
    : settings;
  return Object.entries(all).map(([name, it]) => {
    if (!it.description) throw new Error(`The setting ${group}.${name} has no description.`);
    const text = meaning(it.description, it.bounds as JsonSchema);
    return [inCode(`${group}.${name}`), defaultCell(it.default), it.userOnly ? "Yes" : "", text];
  });
}

/** A field without a description is only there so that other tools' configs are accepted, and is left out. */
function fieldRows(schema: JsonSchema, prefix = ""): string[][] {
  return Object.entries(propertiesOf(schema)).flatMap(([name, it]) => {
    if (it.properties) return fieldRows(it, `${prefix}${name}.`);
    if (!it.description) return [];
    const usual = schema.required?.includes(name) ? "Required" : defaultCell(it.default);
    return [[inCode(prefix + name), usual, meaning(it.description, it)]];
  });
}

function fieldTable(schema: JsonSchema): string[] {
  const rows = fieldRows(schema);
  return rows.length > 0 ? [markdownTable(["Field", "Default", "Meaning"], rows)] : [];
}

const variants = ({ oneOf = [] }: JsonSchema = {}): string[] =>
  oneOf.flatMap((it) => [
    `### ${inCode(propertiesOf(it).type?.const)}`,
    `${it.description}`,
    ...fieldTable(it),
  ]);

export function settingsReference(): string {
  const automation = jsonSchemaOf(automationShape);
  const { trigger, action } = propertiesOf(automation);
  return generatedPage("All settings", [
    "Change a setting with `lorepin config set <name> <value>`. " +
      'A project\'s config cannot change those marked "user only". ' +
      "[Configuration](configuration.md) explains the two files.",
    markdownTable(
      ["Setting", "Default", "User only", "Meaning"],
      settingsOf(withCore(ALL_FEATURES)).flatMap(settingRows),
    ),
    "To change `prices` or one of the sections below, edit the config file.",
    "## Agents",
    `Each entry of \`agents\` defines [an agent for dispatch](dispatch.md#agents). The tools are ${codeList(TOOL_NAMES)}.`,
    ...fieldTable(jsonSchemaOf(agentSchema)),
    "## Automations",
    "Each entry of `automations` is [an automation](automations.md). It has a `trigger`, an `action` and these fields.",
    ...fieldTable(automation),
    "## Triggers",
    "Each heading is a value for the trigger's `type`.",
    ...variants(trigger),
    "## Actions",
    "Each heading is a value for the action's `type`.",
    ...variants(action),
    "## Services",
    "Each entry of `services` is [a service to watch](automations.md#services).",
    ...fieldTable(jsonSchemaOf(serviceShape)),
    "## Monitoring",
    "`monitoring` can be in either config file. Where both set a field, the project's wins.",
    ...fieldTable(jsonSchemaOf(monitoringShape)),
  ]);
}
