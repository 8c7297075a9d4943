import * as z from "zod";
import { readConfig } from "../config.ts";
import { editConfig } from "../config-edit.ts";
import { type ConfigFile, configFiles, configPlaces } from "../config-files.ts";
import { explain, LorepinError, refusal } from "../errors.ts";
import { locate } from "../locate.ts";
import { type Context, defineOperation, usageError } from "../operation.ts";
import { realPath, worktreePath } from "../paths.ts";
import { requireLocation } from "../project.ts";
import { pathOf, SETTINGS, type SettingKey } from "../settings.ts";
import { withUserStore } from "../user-store.ts";

interface Value {
  key: SettingKey;
  value: unknown;
  source: ConfigFile["scope"] | "default";
  file: string | null;
}

type Scopes = { user: boolean; project: boolean };

const KEYS = Object.keys(SETTINGS) as SettingKey[];
const key = z.enum(KEYS).describe("The setting");
const scopes = (verb: string): Record<keyof Scopes, z.ZodDefault<z.ZodBoolean>> => ({
  user: z.boolean().default(false).describe(`${verb} your own config, which holds for all projects`),
  project: z.boolean().default(false).describe(`${verb} the project's .lorepin/config.json`),
});

function namedScope(command: string, { user, project }: Scopes): ConfigFile["scope"] | undefined {
  if (user && project) throw usageError(command, "Give --user or --project, not both.");
  return user ? "user" : project ? "project" : undefined;
}

function valuesIn(files: ConfigFile[], keys: SettingKey[]): Value[] {
  const { config, origins } = readConfig(files);
  return keys.map((key) => {
    const [group, name] = pathOf(key);
    const { scope = "default", file = null } = origins.get(key) ?? {};
    return { key, value: Reflect.get(config[group], name) ?? null, source: scope, file };
  });
}

/** The project's file inside a project, unless the setting is the user's alone. */
function targetOf({ cwd, env }: Context, command: string, input: Scopes & { key: SettingKey }): ConfigFile {
  const { userOnly } = SETTINGS[input.key];
  const scope = namedScope(command, input) ?? (userOnly || !locate(cwd) ? "user" : "project");
  const location = scope === "project" ? requireLocation(cwd) : undefined;
  const target = configPlaces(location, env).at(-1) as ConfigFile;
  if (!location || worktreePath(location.root, realPath(target.file))) return target;
  throw refusal(
    `${target.file} is a link that leads out of the repository.`,
    "Edit it by hand, or use --user.",
  );
}

function parseValue(key: SettingKey, text: string): unknown {
  const { type, expects, accepts } = SETTINGS[key];
  const typed = {
    string: text,
    number: /^\d+(?:\.\d+)?$/.test(text) ? Number(text) : text,
    boolean: ({ true: true, false: false } as Record<string, boolean>)[text],
  };
  if (accepts(typed[type])) return typed[type];
  throw new LorepinError("USAGE", `That is no value for ${key}.`, { hint: `Make it ${expects}.` });
}

/** The lock of the user's store keeps two edits at once from losing one. */
const edit = ({ env }: Context, file: string, key: SettingKey, value: unknown): void =>
  withUserStore(env, (store) => store.transaction(() => editConfig(file, key, value)));

/** What else in the config bears on a value that has just been saved. */
function warnOfOthers({ cwd, env, warn }: Context, key: SettingKey, file: string): void {
  try {
    const { origins } = readConfig(configFiles(locate(cwd), env));
    if (origins.get(key)?.file !== file)
      warn(`In this project ${origins.get(key)?.file} sets it too, and wins.`);
    const tied = (["llm.url", "llm.model"] as const).filter(
      (it) => key === "llm.provider" && origins.has(it),
    );
    if (tied.length > 0) warn(`Check that this provider suits your ${tied.join(" and ")}.`);
  } catch (error) {
    warn(explain(error));
  }
}

const show = ({ value }: Value): string => (value === null ? "(not set)" : String(value));

export const configGet = defineOperation({
  name: "config get",
  summary: "Show a setting, or all of them and where each comes from",
  effect: "read",
  input: z.object({ key: key.optional(), ...scopes("Read only") }),
  positional: ["key"],
  run({ cwd, env }, input) {
    const scope = namedScope("config get", input);
    const files = configFiles(locate(cwd), env).filter((file) => !scope || file.scope === scope);
    const values = valuesIn(files, input.key ? [input.key] : KEYS);
    return input.key ? (values[0] as Value) : values;
  },
  render: (found) =>
    Array.isArray(found)
      ? found.map((it) => `${it.key.padEnd(24)}${show(it).padEnd(18)} ${it.source}`).join("\n")
      : show(found),
});

export const configSet = defineOperation({
  name: "config set",
  summary: "Change a setting: the project's inside a project, and your own for the model",
  effect: "write",
  input: z.object({ key, value: z.string().describe("Its new value"), ...scopes("Change") }),
  positional: ["key", "value"],
  run(context, input): Value {
    const { key } = input;
    const value = parseValue(key, input.value);
    const { scope, file } = targetOf(context, "config set", input);
    if (SETTINGS[key].userOnly && scope === "project") {
      throw new LorepinError(
        "USAGE",
        `A project's config cannot set ${key}, since anyone who clones it would bear the cost or the risk.`,
        { hint: "Leave out --project." },
      );
    }
    edit(context, file, key, value);
    warnOfOthers(context, key, file);
    return { key, value, source: scope, file };
  },
  render: (it) => `Set ${it.key} to ${show(it)} in ${it.file}.`,
});

export const configUnset = defineOperation({
  name: "config unset",
  summary: "Take a setting out of a config file",
  effect: "write",
  input: z.object({ key, ...scopes("Change") }),
  positional: ["key"],
  run(context, input) {
    edit(context, targetOf(context, "config unset", input).file, input.key, undefined);
    return valuesIn(configFiles(locate(context.cwd), context.env), [input.key])[0] as Value;
  },
  render: (it) => `Unset ${it.key}; it is now ${show(it)}${it.file ? `, from ${it.file}` : ""}.`,
});
