import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { explain, refusal } from "@lorepin/core-store";
import { clip, oneLine, printable } from "@lorepin/core-store/internal";
import { readProfile } from "@lorepin/project-state";
import type { Action, Monitoring } from "../config/shapes.ts";
import type { Ending } from "../runs.ts";
import { type Call, messageOf } from "./call.ts";
import { addressOf, type Destination, post } from "./webhook.ts";

const DESKTOP_MS = 10_000;

/** The texts are its arguments, and no part of its source. */
const APPLESCRIPT = [
  "on run argv",
  "display notification (item 2 of argv) with title (item 1 of argv)",
  "end run",
];

/** Slack and notification servers both read these three as markup, in which an event's text could call a whole channel. */
const escaped = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** What the action says comes before `monitoring`. */
export function channelsOf(
  action: Action<"send_notification">,
  { notify }: Monitoring,
): { desktop: boolean; webhook?: Destination } {
  const usual = { url: notify.webhook_url, url_env: notify.webhook_url_env };
  return {
    desktop: action.desktop ?? notify.desktop ?? notify.macos_notifications ?? true,
    webhook: [action, usual].find(({ url, url_env }) => url || url_env),
  };
}

async function showOnDesktop(title: string, text: string, { env, signal }: Call): Promise<string> {
  const [program, ...args] =
    process.platform === "darwin"
      ? ["osascript", ...APPLESCRIPT.flatMap((line) => ["-e", line]), "--", title, text]
      : // It reads backslashes in the text as escapes.
        ["notify-send", "--app-name=Lorepin", "--", title, escaped(text).replaceAll("\\", "\\\\")];
  await promisify(execFile)(program as string, args, { env, signal, timeout: DESKTOP_MS }).catch(
    ({ code, stderr }) => {
      const why =
        code === "ENOENT"
          ? `${program} is not installed`
          : clip(oneLine(stderr || `${program} did not answer`), 200);
      throw refusal(
        `The desktop could not show it (${why}).`,
        'Mend that, or set "desktop" to false and name a webhook.',
      );
    },
  );
  return "Shown on the desktop.";
}

/** A server has no desktop, so where there is a webhook, that decides. */
export async function sendNotification(action: Action<"send_notification">, call: Call): Promise<Ending> {
  const { project, monitoring, env, signal } = call;
  const { desktop, webhook } = channelsOf(action, monitoring);
  const [title, text] = [
    oneLine(readProfile(project).name),
    clip(printable(messageOf(action.message, call)), 3000),
  ];
  const toWebhook = async (to: Destination): Promise<string> =>
    post(addressOf(to, env), { env, signal, body: { text: escaped(`${title}: ${text}`) } });
  const results = await Promise.allSettled([
    ...(webhook ? [toWebhook(webhook)] : []),
    ...(desktop ? [showOnDesktop(title, text, call)] : []),
  ]);
  const output = results.map((it) => (it.status === "fulfilled" ? it.value : explain(it.reason))).join("\n");
  return {
    outcome: results[0]?.status === "fulfilled" ? "ok" : "failed",
    output: output || "It has nowhere to go: the desktop is off, and no webhook is named.",
  };
}
