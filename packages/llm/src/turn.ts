import type { Anthropic } from "@anthropic-ai/sdk";
import type { CallUsage, FailureKind } from "./provider.ts";

/** A tool as the API is told of it. */
export type ToolSpec = Anthropic.Tool;
/** A part of a message, such as text or a tool call. */
export type ContentBlock = Anthropic.ContentBlockParam;
/** One message of a conversation. */
export type ChatMessage = { role: "user" | "assistant"; content: ContentBlock[] };

/** All that is sent for one turn. */
export interface ChatTurn {
  tools: ToolSpec[];
  system: string[];
  messages: ChatMessage[];
  maxTokens: number;
  /** Asks for the tools and the system text to be cached, and for the conversation so far. */
  isCached: boolean;
}

/** A reply that was cut off or refused has both a failure and its partial content. */
export type TurnReply = CallUsage & { content: ContentBlock[]; failure?: FailureKind; detail?: string };
