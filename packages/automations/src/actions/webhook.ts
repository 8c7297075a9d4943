import { setTimeout } from "node:timers/promises";
import { type Env, refusal } from "@lorepin/core-store";
import { projectId } from "@lorepin/core-store/internal";
import { readProfile } from "@lorepin/project-state";
import type { ActionConfig } from "../config/shapes.ts";
import { variableIn } from "../environment.ts";
import { type HttpOptions, reasonOf, send } from "../http.ts";
import type { ActionContext } from "./context.ts";

const ATTEMPT_MS = 10_000;
const WAITS_MS = [1000, 3000, 9000];

export type WebhookTarget = { url?: string; url_env?: string };

export function addressOf({ url, url_env }: WebhookTarget, env: Env): URL {
  const address = URL.parse(url_env ? variableIn(env, url_env) : (url ?? ""));
  if (address && /^https?:$/.test(address.protocol)) return address;
  throw refusal(`${url_env} holds no http or https address.`, "Check its value.");
}

/** Posts, and retries transient failures with growing waits. Returns a sentence about the response. */
export async function post(url: URL, { signal, ...request }: HttpOptions): Promise<string> {
  for (let attempt = 0; ; attempt++) {
    const answer = await send(url, {
      ...request,
      signal: AbortSignal.any([signal, AbortSignal.timeout(ATTEMPT_MS)]),
    }).catch(reasonOf);
    const { status = 0, retryAfterMs = 0 } = typeof answer === "string" ? {} : answer;
    const said = status ? `${url.host} answered ${status}` : `${url.host} could not be reached (${answer})`;
    if (status >= 200 && status < 300) return `${said}.`;
    const wait = WAITS_MS[attempt];
    const isTransient = status === 0 || status === 408 || status === 429 || status >= 500;
    if (!isTransient || wait === undefined)
      throw refusal(
        `${said}${attempt > 0 ? `, in ${attempt + 1} tries` : ""}.`,
        isTransient ? "Check that its server is up." : "Check the webhook's address.",
      );
    await setTimeout(Math.max(wait, Math.min(retryAfterMs, 3_600_000)), undefined, { signal });
  }
}

export function callWebhook(
  action: ActionConfig<"call_webhook">,
  { project, automation, run, env, signal }: ActionContext,
): Promise<string> {
  const named = Object.entries(action.headers_env).map(([header, name]) => [header, variableIn(env, name)]);
  // The key is the same for each try, so that the receiver can recognize a repeat.
  const headers = {
    "idempotency-key": `${projectId(project.store)}-${run.id}`,
    ...Object.fromEntries(named),
  };
  const body = { automation_id: automation.id, project: readProfile(project).name, event: run.event };
  return post(addressOf(action, env), { env, signal, headers, body });
}
