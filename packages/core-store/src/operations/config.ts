import * as z from "zod";
import { editConfig } from "../config/edit.ts";
import { type ConfigFile, configFiles, possibleConfigFiles } from "../config/files.ts";
import { readConfig } from "../config/read.ts";
import { type Setting, settingsOf } from "../config/settings.ts";
import type { Context, Feature } from "../contracts.ts";
import { explain, LorepinError, refusal } from "../errors.ts";
import { realPath, worktreePath } from "../files/paths.ts";
import { locate } from "../git/locate.ts";
import { defineOperation, runInContext, usageError } from "../operation.ts";
import { requireLocation } from "../project.ts";
import { withUserStore } from "../store/user-store.ts";

/** A setting's value, and where it comes from. */
export interface SettingValue {
  key: string;
  value: unknown;
  source: ConfigFile["scope"] | "default";
  file: string | null;
}

type Scopes = { user: boolean; project: boolean };

const scopes = (verb: string): Record<keyof Scopes, z.ZodDefault<z.ZodBoolean>> => ({
  user: z.boolean().default(false).describe(`${verb} your own config, which holds for all projects`),
  project: z.boolean().default(false).describe(`${verb} the project's .lorepin/config.json`),
});

function namedScope(command: string, { user, project }: Scopes): ConfigFile["scope"] | undefined {
  if (user && project) throw usageError(command, "Give --user or --project, not both.");
  return user ? "user" : project ? "project" : undefined;
}

/** By a key such as "llm.model". */
const settingsByKey = (features: readonly Feature[]): Map<string, Setting> =>
  new Map(
    settingsOf(features).flatMap((group) =>
      Object.entries(group.settings).map(([name, setting]) => [`${group.name}.${name}`, setting] as const),
    ),
  );

const settingAt = ({ features }: Context, key: string): Setting =>
  settingsByKey(features).get(key) as Setting;

function valuesIn({ features }: Context, files: ConfigFile[], keys: string[]): SettingValue[] {
  const { values, origins } = readConfig(files, settingsOf(features));
  return keys.map((key) => {
    const [group = "", name = ""] = key.split(".");
    const { scope = "default", file = null } = origins.get(key) ?? {};
    return { key, value: values[group]?.[name] ?? null, source: scope, file };
  });
}

/** The file to edit. By default it is the project's, unless there is no project or only the user may set the key. */
function targetOf(context: Context, command: string, input: Scopes & { key: string }): ConfigFile {
  const { cwd, env } = context;
  const { userOnly } = settingAt(context, input.key);
  const scope = namedScope(command, input) ?? (userOnly || !locate(cwd) ? "user" : "project");
  const location = scope === "project" ? requireLocation(cwd) : undefined;
  const target = possibleConfigFiles(location, env).at(-1) as ConfigFile;
  if (!location || worktreePath(location.root, realPath(target.file))) return target;
  throw refusal(
    `${target.file} is a link that leads out of the repository.`,
    "Edit it by hand, or use --user.",
  );
}

function parseValue({ type, expects, accepts }: Setting, key: string, text: string): unknown {
  const typed = {
    string: text,
    number: /^\d+(?:\.\d+)?$/.test(text) ? Number(text) : text,
    boolean: ({ true: true, false: false } as Record<string, boolean>)[text],
  };
  if (accepts(typed[type])) return typed[type];
  throw new LorepinError("USAGE", `That is not a valid value for ${key}.`, { hint: `Make it ${expects}.` });
}

/** The lock of the user's store keeps two edits at once from losing one. */
const edit = ({ env }: Context, file: string, key: string, value: unknown): boolean =>
  withUserStore(env, (store) => store.transaction(() => editConfig(file, key, value)));

/** Warns if another file overrides the saved value, or if related settings may no longer fit it. */
function warnOfRelatedSettings(context: Context, key: string, file: string): void {
  const { cwd, env, features, warn } = context;
  try {
    const { origins } = readConfig(configFiles(locate(cwd), env), settingsOf(features));
    if (origins.get(key)?.file !== file)
      warn(`In this project ${origins.get(key)?.file} sets it too, and wins.`);
    const [group, name] = key.split(".");
    const tied = (settingAt(context, key).affects ?? [])
      .map((it) => `${group}.${it}`)
      .filter((it) => origins.has(it));
    if (tied.length > 0) warn(`Check that this ${name} suits your ${tied.join(" and ")}.`);
  } catch (error) {
    warn(explain(error));
  }
}

const show = ({ value }: SettingValue): string => (value === null ? "(not set)" : String(value));

/** Changes a setting in the user's own config. */
export const setUserSetting = (context: Context, key: string, value: string): Promise<unknown> =>
  runInContext(configOperations(context.features).configSet, { key, value, user: true }, context);

/** The operations depend on the features, since their settings are the choices for `key`. */
export function configOperations(features: readonly Feature[]) {
  const keys = [...settingsByKey(features).keys()];
  const key = z.enum(keys).describe("The setting");

  const configGet = defineOperation({
    name: "config get",
    summary: "Show one setting, or all settings and where they are set",
    effect: "read",
    input: z.object({ key: key.optional(), ...scopes("Read only") }),
    positional: ["key"],
    run(context, input) {
      const { cwd, env } = context;
      const scope = namedScope("config get", input);
      const files = configFiles(locate(cwd), env).filter((file) => !scope || file.scope === scope);
      const values = valuesIn(context, files, input.key ? [input.key] : keys);
      return input.key ? (values[0] as SettingValue) : values;
    },
    render: (found) =>
      Array.isArray(found)
        ? found.map((it) => `${it.key.padEnd(24)}${show(it).padEnd(18)} ${it.source}`).join("\n")
        : show(found),
  });

  const configSet = defineOperation({
    name: "config set",
    summary: "Change a setting, for this project or with --user for all",
    effect: "write",
    input: z.object({ key, value: z.string().describe("Its new value"), ...scopes("Change") }),
    positional: ["key", "value"],
    run(context, input): SettingValue {
      const { key } = input;
      const value = parseValue(settingAt(context, key), key, input.value);
      const { scope, file } = targetOf(context, "config set", input);
      if (settingAt(context, key).userOnly && scope === "project") {
        throw new LorepinError(
          "USAGE",
          `A project's config cannot set ${key}, since anyone who clones it would bear the cost or the risk.`,
          { hint: "Leave out --project." },
        );
      }
      if (!edit(context, file, key, value)) context.nothingToDo?.(`${key} is ${value} in ${file} already.`);
      warnOfRelatedSettings(context, key, file);
      return { key, value, source: scope, file };
    },
    render: (it) => `Set ${it.key} to ${show(it)} in ${it.file}.`,
  });

  const configUnset = defineOperation({
    name: "config unset",
    summary: "Remove a setting from a config file",
    effect: "write",
    input: z.object({ key, ...scopes("Change") }),
    positional: ["key"],
    run(context, input) {
      const { file } = targetOf(context, "config unset", input);
      const wasSet = edit(context, file, input.key, undefined);
      const now = valuesIn(context, configFiles(locate(context.cwd), context.env), [
        input.key,
      ])[0] as SettingValue;
      const elsewhere = now.file ? ` To unset it in ${now.file}, use --${now.source}.` : "";
      if (!wasSet) context.nothingToDo?.(`${input.key} is not set in ${file}.${elsewhere}`);
      return now;
    },
    render: (it) =>
      `Unset ${it.key}${it.value === null ? "" : `; it is now ${show(it)}`}${it.file ? `, from ${it.file}` : ""}.`,
  });

  return { configGet, configSet, configUnset };
}
