import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { explain, refusal } from "@lorepin/core-store";
import { clip, oneLine, printable } from "@lorepin/core-store/internal";
import { readProfile } from "@lorepin/project-state";
import type { ActionConfig, MonitoringConfig } from "../config/shapes.ts";
import type { RunResult } from "../runs.ts";
import { type ActionContext, messageOf } from "./context.ts";
import { addressOf, post, type WebhookTarget } from "./webhook.ts";

const DESKTOP_MS = 10_000;

/** The texts are passed as arguments, so that they can never be run as part of the script. */
const APPLESCRIPT = [
  "on run argv",
  "display notification (item 2 of argv) with title (item 1 of argv)",
  "end run",
];

/** Slack and notification servers read these characters as markup, with which an event's text could ping a channel. */
const escaped = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** The action's own settings take precedence over those in `monitoring`. */
export function channelsOf(
  action: ActionConfig<"send_notification">,
  { notify }: MonitoringConfig,
): { desktop: boolean; webhook?: WebhookTarget } {
  const usual = { url: notify.webhook_url, url_env: notify.webhook_url_env };
  return {
    desktop: action.desktop ?? notify.desktop ?? notify.macos_notifications ?? true,
    webhook: [action, usual].find(({ url, url_env }) => url || url_env),
  };
}

async function showOnDesktop(title: string, text: string, { env, signal }: ActionContext): Promise<string> {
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
        'Fix that, or set "desktop" to false and name a webhook.',
      );
    },
  );
  return "Shown on the desktop.";
}

/** If there is a webhook, its result decides the outcome, since a server has no desktop. */
export async function sendNotification(
  action: ActionConfig<"send_notification">,
  context: ActionContext,
): Promise<RunResult> {
  const { project, monitoring, env, signal } = context;
  const { desktop, webhook } = channelsOf(action, monitoring);
  const title = oneLine(readProfile(project).name);
  const text = clip(printable(messageOf(action.message, context)), 3000);
  const toWebhook = async (to: WebhookTarget): Promise<string> =>
    post(addressOf(to, env), { env, signal, body: { text: escaped(`${title}: ${text}`) } });
  const results = await Promise.allSettled([
    ...(webhook ? [toWebhook(webhook)] : []),
    ...(desktop ? [showOnDesktop(title, text, context)] : []),
  ]);
  const output = results.map((it) => (it.status === "fulfilled" ? it.value : explain(it.reason))).join("\n");
  return {
    outcome: results[0]?.status === "fulfilled" ? "ok" : "failed",
    output: output || "It has nowhere to go: the desktop is off, and no webhook is named.",
  };
}
