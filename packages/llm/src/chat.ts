import { type Env, LorepinError } from "@lorepin/core-store";
import { modelId } from "./models.ts";
import { credentialIn, describeFailure } from "./provider.ts";
import type { ChatTurn, TurnReply } from "./turn.ts";

/** Takes turns of a conversation with tools, through the Anthropic API. The caller keeps the conversation. */
export interface Chat {
  id: string;
  /** A failure is returned with its `reason`, and not thrown. */
  reply(turn: ChatTurn, signal: AbortSignal): Promise<TurnReply & { reason?: string }>;
}

/** Makes a `Chat`. It throws if there is no key, so that no work is begun without one. */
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
      const reply = await (await import("./anthropic.ts")).takeTurn(turn, { model: id, url, env, signal });
      if (!reply.failure) return reply;
      return { ...reply, reason: describeFailure(reply.failure, reply.detail).reason };
    },
  };
}
