// One turn of a conversation with tools, through the Anthropic API. The caller keeps the conversation.
import type { Anthropic } from "@anthropic-ai/sdk";
import { type Env, LorepinError } from "@lorepin/core-store";
import { describeFailure } from "./failures.ts";
import { modelId } from "./models.ts";
import { type CallUsage, type Connection, credentialIn, type FailureKind } from "./provider.ts";

export type ToolSpec = Anthropic.Tool;
export type ContentBlock = Anthropic.ContentBlockParam;
export type ChatMessage = { role: "user" | "assistant"; content: ContentBlock[] };

export interface ChatTurn {
  tools: ToolSpec[];
  system: string[];
  messages: ChatMessage[];
  maxTokens: number;
  /** Asks for the tools and the system text to be cached, and for the conversation so far. */
  isCached: boolean;
}

/** A reply that was cut off or refused has both a failure and what came of it. */
export type TurnReply = CallUsage & { content: ContentBlock[]; failure?: FailureKind; detail?: string };

export interface Chat {
  id: string;
  /** A failure is a result, with its `reason`. */
  reply(turn: ChatTurn, signal: AbortSignal): Promise<TurnReply & { reason?: string }>;
}

/** Throws if there is no key, so that nothing is begun without one. */
export function createChat({ model, url, env }: { model: string; url?: string; env: Env }): Chat {
  if (!credentialIn(env)) {
    throw new LorepinError("MODEL_FAILED", "ANTHROPIC_API_KEY is not set.", {
      hint: "Set it to a key for the Anthropic API, and run this again.",
    });
  }
  const id = modelId("anthropic", model);
  return {
    id,
    async reply(turn, signal) {
      const connection: Connection = { model: id, url, env, signal };
      const reply = await (await import("./anthropic.ts")).takeTurn(turn, connection);
      return reply.failure
        ? { ...reply, reason: describeFailure(reply.failure, reply.detail).reason }
        : reply;
    },
  };
}
