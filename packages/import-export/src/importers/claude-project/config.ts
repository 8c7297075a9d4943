// Agents, services, automations and monitoring have the same shapes in Lorepin's config.

import { join } from "node:path";
import { automationShape, monitoringShape, serviceShape } from "@lorepin/automations/internal";
import { redact, refusal } from "@lorepin/core-store";
import {
  editConfigAt,
  ifExists,
  parseJsoncValue,
  readDocument,
  realPath,
  worktreePath,
} from "@lorepin/core-store/internal";
import { agentSchema } from "@lorepin/dispatch-engine/internal";
import * as z from "zod";
import type { ImportCounts } from "../../merge-staged.ts";
import type { ImportStaging } from "../staging.ts";

const SHAPES = {
  agents: agentSchema,
  services: serviceShape,
  automations: automationShape,
  monitoring: monitoringShape,
};
const NO_COUNTERPART = ["tools", "mcp", "devices", "shared_paths", "obsidian_vault"];

type ConfigObject = Record<string, unknown>;
type ConfigEntry = { name: string; path: (string | number)[]; value: unknown };

const fieldsOf = (value: unknown): ConfigObject => z.record(z.string(), z.unknown()).catch({}).parse(value);

/** Lists a section's entries, each with its path in the config. An index of -1 appends to a list. */
function entriesOf(section: string, value: unknown): ConfigEntry[] {
  if (value === undefined) return [];
  if (section === "monitoring") return [{ name: "", path: [section], value }];
  if (section === "automations")
    return [value].flat().map((it) => ({ name: String(fieldsOf(it).id), path: [section, -1], value: it }));
  return Object.entries(fieldsOf(value)).map(([name, it]) => ({ name, path: [section, name], value: it }));
}

/** Adds the old settings to the project's config. An entry that the config has under the same name is kept. */
export function importConfig(
  staging: ImportStaging,
  from: string,
  old: ConfigObject,
  dryRun: boolean,
): { counts: ImportCounts; advice: string[] } {
  const { project, reader, staged } = staging;
  const file = join(project.location.root, ".lorepin", "config.json");
  if (!worktreePath(project.location.root, realPath(file)))
    throw refusal(`${file} is a link that leads out of the repository.`, "Replace it, and import again.");
  const own = fieldsOf(parseJsoncValue(ifExists(() => readDocument(file)) ?? "", file));
  const counts: ImportCounts = {};
  const added: ConfigEntry[] = [];
  for (const [section, shape] of Object.entries(SHAPES)) {
    const found = entriesOf(section, old[section]);
    const taken = new Set(entriesOf(section, own[section]).map(({ name }) => name));
    const fresh = found.filter(
      ({ name, value }) =>
        reader.checked(`${from}, ${section} ${name}`.trim(), shape, value) &&
        !staging.wasImportedBefore(`${section} ${name}`, staged) &&
        !taken.has(name) &&
        taken.add(name),
    );
    const label = section.charAt(0).toUpperCase() + section.slice(1);
    counts[section] = { label, found: found.length, added: fresh.length, changed: 0, removed: 0 };
    added.push(...fresh);
  }
  for (const key of NO_COUNTERPART)
    if (old[key]) reader.skip(`${from}, ${key}`, "a project's config has no such setting");
  for (const { name, path, value } of dryRun ? [] : added) {
    editConfigAt(file, path, value);
    staging.wasImportedBefore(`${path[0]} ${name}`, project.store);
  }
  const text = JSON.stringify(added);
  const advice = [
    added.length > 0 &&
      `Its settings are now in ${file}. No agent or automation of that file runs until ` +
        "`lorepin trust`, and no waiting dispatch until `lorepin dispatch run`.",
    (redact(text) !== text || /webhook|"send_notification"[^}]*"url"|"env"/.test(text)) &&
      "A webhook's address or an env value there may be a secret: " +
        "name it by a variable (url_env, webhook_url_env) before you commit the file.",
  ];
  return { counts, advice: advice.filter((it) => it !== false) };
}
