import type { Env } from "@lorepin/core-store";
import type {
  ClientEvent,
  CueEvent,
  HookDialect,
  HookEvent,
  HookReply,
  PromptEvent,
} from "../hooks/event.ts";
import { parseStandardEvent, standardOutput } from "../hooks/standard.ts";
import { parseObject } from "../json.ts";
import { HOOK_DIALECTS, TYPED_TEXT } from "./list.ts";

const dialectOf = (client: string): HookDialect | undefined => HOOK_DIALECTS.find(({ id }) => id === client);

/** Parses a hook's input. Returns `undefined` for an event that Lorepin does not handle, and throws on bad input. */
export function parseHookEvent(input: string, installedFor: string): ClientEvent | undefined {
  // `JSON.parse`'s own error would quote the input, and so might log a secret.
  const payload = parseObject(input.trim());
  if (!payload) throw new Error("the hook's input was not JSON");
  const dialect = HOOK_DIALECTS.find((it) => it.isSender?.(payload, installedFor)) ?? dialectOf(installedFor);
  return dialect ? dialect.parse(payload) : parseStandardEvent(installedFor, payload);
}

/** What a hook prints. Only a start and cues get output: at the end of a turn it would cause another turn. */
export function hookOutput(event: HookEvent | CueEvent, reply: HookReply): string {
  if (!reply.context && !reply.warning) return "";
  const output = dialectOf(event.client)?.output ?? standardOutput;
  return JSON.stringify(output("name" in event ? event.name : "SessionStart", reply));
}

/** Whether the user sees what a hook says to them. */
export const showsWarnings = (client: string): boolean => !dialectOf(client)?.hidesWarnings;

/** The folder where the conversation was started, if the client tells its hooks. */
export function hookProjectFolder(client: string, env: Env): string | undefined {
  const variable = dialectOf(client)?.projectVariable;
  return variable && env[variable];
}

/** What the user typed of a prompt. It is empty if the client or another agent made the prompt. */
export const typedPrompt = ({ client, prompt }: PromptEvent): string =>
  (TYPED_TEXT[client]?.(prompt) ?? prompt).trim();
