import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import {
  type Context,
  defineOperation,
  explain,
  loadSettings,
  locate,
  redact,
  refusal,
  usageError,
} from "@lorepin/core-store";
import { editConfig, isInitialized, setUserSetting, userConfigFile } from "@lorepin/core-store/internal";
import { knownProjects } from "@lorepin/project-state";
import { withKnownProject } from "@lorepin/project-state/internal";
import * as z from "zod";
import { GitRemote, listRemote } from "../remote/git-remote.ts";
import { findKey, findOrMakeKey, keyFile, parseKey, type RemoteKey, saveKey } from "../remote/key.ts";
import { parseRefs, requireRightKey } from "../remote/refs.ts";
import { readState } from "../remote/state.ts";
import { describeLastSync, type RemoteStatus, remoteStatus } from "../remote/status.ts";
import { lockForSync, requireUrl } from "../remote/sync.ts";
import { stopTracking } from "../remote/unsent.ts";
import { remoteSettings } from "../settings.ts";

const isInProject = ({ cwd }: Context): boolean => {
  const location = locate(cwd);
  return location !== undefined && isInitialized(location);
};

export const show = defineOperation({
  name: "remote show",
  summary: "Show the remote, and when this project last synced with it",
  effect: "read",
  input: z.object({}),
  async run(context): Promise<RemoteStatus | Pick<RemoteStatus, "url" | "isAutomatic"> | null> {
    if (isInProject(context)) return remoteStatus(context.project());
    const { url, auto } = await loadSettings(remoteSettings, undefined, context.env);
    return url ? { url, isAutomatic: auto } : null;
  },
  render(status) {
    if (!status) return "No remote is named. `lorepin remote add <git url>` names one.";
    const remote = `Remote: ${status.url}, synced ${status.isAutomatic ? "automatically" : "by hand"}.`;
    if (!("project" in status)) return remote;
    const id = status.project && `This project's id there is ${status.project}.`;
    return [remote, id, describeLastSync(status), status.failure?.hint].filter(Boolean).join("\n");
  },
});

/** Git takes anything with a colon before its first slash as an address, and the rest as a path. */
function addressOf({ cwd }: Context, given: string): string {
  if (/^\w+:\/\/[^/@]*:[^/@]*@/.test(given) || redact(given) !== given)
    throw refusal(
      "That address holds a password or a token, which would be saved as plain text.",
      "Give it without, and let git's credential helper or an SSH key sign in.",
    );
  if (/^[^/\\]{2,}:/.test(given)) return given;
  const path = resolve(cwd, given);
  if (existsSync(path) || existsSync(`${path}.git`) || path === given) return path;
  throw usageError("remote add", `${given} is neither a git address nor a folder.`);
}

/** Whether the remote holds memory already. Returns null, and warns, if it cannot be used yet. */
async function probe({ cwd, env, warn }: Context, url: string): Promise<boolean | null> {
  try {
    const refs = parseRefs(await listRemote(url, cwd, env));
    requireRightKey(refs, await findKey(env));
    return refs.length > 0;
  } catch (error) {
    warn(explain(error));
    return null;
  }
}

export const add = defineOperation({
  name: "remote add",
  summary: "Set the git remote that your machines sync their memory through",
  effect: "write",
  input: z.object({
    url: z
      .string()
      .trim()
      .min(1)
      .describe("A git repository that you can push to, such as an empty private one"),
    auto: z.boolean().optional().describe("Sync all your projects in the background from now on"),
  }),
  positional: ["url"],
  async run(context, input) {
    const url = addressOf(context, input.url);
    const before = await loadSettings(remoteSettings, undefined, context.env);
    await setUserSetting(context, "remote.url", url);
    if (input.auto !== undefined) await setUserSetting(context, "remote.auto", String(input.auto));
    const replaced = before.url && before.url !== url ? before.url : null;
    return { url, isAutomatic: input.auto ?? before.auto, replaced, hasMemory: await probe(context, url) };
  },
  render: ({ url, isAutomatic, replaced, hasMemory }) =>
    [
      `Your remote is ${url}${replaced ? `, in place of ${replaced}` : ""}.`,
      isAutomatic
        ? "Each project syncs when a conversation starts or ends. `lorepin remote sync` syncs one now."
        : "`lorepin remote sync` syncs a project. To sync in the background, run `lorepin config set remote.auto true`.",
      ...(hasMemory === false
        ? ["`lorepin remote key` prints the key that your other machines will need."]
        : []),
    ].join("\n"),
});

/** A machine that has no key yet makes none for a remote whose memory has one already. */
async function keyToPrint({ cwd, env, warn }: Context): Promise<RemoteKey> {
  const { url } = await loadSettings(remoteSettings, undefined, env);
  if (url && !(await findKey(env))) {
    const tips = await listRemote(url, cwd, env).catch((error) => warn(explain(error)));
    if (tips) requireRightKey(parseRefs(tips), undefined);
  }
  return findOrMakeKey(env);
}

export const key = defineOperation({
  name: "remote key",
  summary: "Print the encryption key, or save the key from another machine",
  effect: "write",
  takesSecret: true,
  input: z.object({
    key: z.string().min(1).optional().describe("The key to save; - reads it from standard input"),
  }),
  positional: ["key"],
  async run(context, input) {
    const { env, ui, exclusions, warn } = context;
    if (input.key === undefined) {
      if (exclusions)
        throw refusal(
          "The key is not printed for an agent, since its conversation would then hold it.",
          "Run `lorepin remote key` in a terminal of your own.",
        );
      return { key: (await keyToPrint(context)).text };
    }
    const given = await parseKey(input.key === "-" ? await ui.piped() : input.key, "What you gave");
    if (env.LOREPIN_REMOTE_KEY) warn("LOREPIN_REMOTE_KEY is used in place of the saved key while it is set.");
    const hadKey = existsSync(keyFile(env)) && statSync(keyFile(env)).size > 0;
    const formerKeyFile = await saveKey(env, given);
    if (hadKey && !formerKeyFile) context.nothingToDo?.(`That key is in ${keyFile(env)} already.`);
    return { file: keyFile(env), formerKeyFile };
  },
  render: ({ key, file, formerKeyFile }) =>
    key ?? `Saved the key in ${file}.${formerKeyFile ? ` The former one is in ${formerKeyFile}.` : ""}`,
});

/** Drops all that a project keeps for the remote. Its memory stays. */
async function disconnect(context: Context): Promise<void> {
  const { store, location, env } = context.project();
  const { url, failure, isDeclined } = readState(store);
  if (!url && !failure && !isDeclined) return;
  using _lock = await lockForSync(context);
  stopTracking(store);
  store.run("DELETE FROM remote_state");
  new GitRemote(url, location, env).dropCache();
}

export const remove = defineOperation({
  name: "remote remove",
  summary: "Stop syncing on this machine; your memory, the key and the remote are kept",
  effect: "write",
  worksPaused: true,
  input: z.object({}),
  async run(context) {
    const url = await requireUrl(context);
    for (const setting of ["remote.auto", "remote.url"])
      editConfig(userConfigFile(context.env), setting, undefined);
    for (const known of knownProjects(context.env).filter(({ missing }) => !missing))
      await withKnownProject(context, known, disconnect).catch((error) => context.warn(explain(error)));
    return { url };
  },
  render: ({ url }) =>
    `This machine no longer uses ${url}. The encrypted memory stays there until you delete that repository, even what you forget from now on.`,
});
