import { CLIENTS } from "@lorepin/clients";
import type { DoctorCheck, DoctorFinding } from "@lorepin/core-store";
import { type Context, defineOperation, isLorepinError, locate, Store } from "@lorepin/core-store";
import {
  ago,
  configFiles,
  createGit,
  currentPause,
  DAY_MS,
  describePause,
  errorLogFile,
  errorsSince,
  isInitialized,
  plural,
  readConfig,
  settingsOf,
  toLorepinError,
} from "@lorepin/core-store/internal";
import { offerRestore } from "@lorepin/import-export/internal";
import { SessionRegistry } from "@lorepin/session-memory";
import * as z from "zod";
import { checkClient } from "./check-client.ts";
import { NONE_FOUND, presentClients } from "./install.ts";

const ERRORS_WITHIN_MS = 7 * DAY_MS;

const checkGit: DoctorCheck = async ({ cwd, env }) => {
  const version = await createGit(cwd, { env })(["version"]);
  return { status: "ok", message: `${version.trim()}, Node ${process.versions.node}.` };
};

/** Uses its own connection, since restoring a snapshot replaces the file. */
async function checkDamage(context: Context): Promise<DoctorFinding | undefined> {
  const location = locate(context.cwd);
  if (!location || !isInitialized(location)) return undefined;
  try {
    using store = Store.open(location.storeFile);
    return void store.verify();
  } catch (error) {
    const finding = isLorepinError(error, "STORE_DAMAGED") && (await offerRestore(context, error.message));
    if (finding) return finding;
    throw error;
  }
}

const checkStore: DoctorCheck = async (context) => {
  const damage = await checkDamage(context);
  if (damage) return damage;
  const { store, git } = context.project();
  const pause = currentPause(store);
  if (pause)
    return {
      status: "warn",
      message: `${store.file} is sound, and ${describePause(pause)}.`,
      hint: "Run `lorepin resume` to record again.",
    };
  await git(["rev-parse", "--git-dir"]);
  const { sessions, unreadableLines } = new SessionRegistry(store).totals();
  const skipped =
    unreadableLines > 0 ? `; ${plural(unreadableLines, "transcript line")} could not be read` : "";
  return {
    status: "ok",
    message: `${store.file} is sound, with ${plural(sessions, "conversation")}${skipped}.`,
  };
};

const checkConfig: DoctorCheck = ({ cwd, env, features }) => {
  const files = configFiles(locate(cwd), env);
  const { ignored } = readConfig(files, settingsOf(features));
  const read = files.map(({ file }) => file).join(" and ");
  if (ignored.length === 0) return { status: "ok", message: read ? `Read ${read}.` : "Using the defaults." };
  const hint = "Check the spelling and the file, or upgrade Lorepin.";
  return { status: "warn", message: "Some settings are ignored:", items: ignored, hint };
};

const checkHookErrors: DoctorCheck = ({ cwd }) => {
  const location = locate(cwd);
  const errors = location ? errorsSince(location, Date.now() - ERRORS_WITHIN_MS) : [];
  const last = errors.at(-1);
  if (!location || !last) return location && { status: "ok", message: "No error in the last week." };
  return {
    status: "warn",
    message: `${plural(errors.length, "error")} in the last week; the latest, ${ago(last.at)}, at ${last.message}`,
    hint: `All are in ${errorLogFile(location)}, which you can delete.`,
  };
};

const checkAnyClient: DoctorCheck = ({ env }) =>
  presentClients(env).length > 0 ? undefined : { status: "warn", message: NONE_FOUND };

async function runCheck(check: DoctorCheck, context: Context): Promise<DoctorFinding | undefined> {
  try {
    return await check(context);
  } catch (error) {
    const { message, hint } = toLorepinError(error);
    const isOutsideProject =
      isLorepinError(error, "NOT_A_REPOSITORY") || isLorepinError(error, "NOT_INITIALIZED");
    return { status: isOutsideProject ? "warn" : "fail", message, hint };
  }
}

function checksOf({ features }: Context): [string, DoctorCheck][] {
  const ofFeatures = features
    .flatMap(({ checks = {} }) => Object.entries(checks))
    .map(([name, load]): [string, DoctorCheck] => [name, async (context) => (await load(features))(context)]);
  return [
    ["tools", checkGit],
    ["store", checkStore],
    ["config", checkConfig],
    ...ofFeatures,
    ["clients", checkAnyClient],
    ...CLIENTS.map((client): [string, DoctorCheck] => [client.id, (context) => checkClient(client, context)]),
    ["hooks", checkHookErrors],
  ];
}

export const doctor = defineOperation({
  name: "doctor",
  summary: "Check that Lorepin works, and say how to fix what does not",
  effect: "read",
  input: z.object({}),
  async run(context) {
    const findings: (DoctorFinding & { check: string })[] = [];
    for (const [check, run] of checksOf(context)) {
      const finding = await runCheck(run, context);
      // One mistake in the config makes several checks fail alike.
      const isRepeat =
        finding?.status === "fail" && findings.some(({ message }) => message === finding.message);
      if (finding && !isRepeat) findings.push({ check, ...finding });
    }
    return findings;
  },
  render: (findings) =>
    findings
      .map(({ check, status, message, items = [], hint }) =>
        [status.padEnd(5) + check.padEnd(14) + message, ...items, ...(hint ? [hint] : [])].join(
          `\n${" ".repeat(19)}`,
        ),
      )
      .join("\n"),
  failed: (findings) => findings.some(({ status }) => status === "fail"),
});
