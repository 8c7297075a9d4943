import { defineOperation, usageError } from "@lorepin/core-store";
import {
  type ConversationPart,
  conversationIdField,
  readConversationPart,
} from "@lorepin/session-memory/internal";
import * as z from "zod";

export const conversationPart = defineOperation({
  name: "conversations part",
  summary: "Read some whole messages of a conversation, with the edits, checks and commits between them",
  effect: "read",
  catchUp: "conversations",
  input: z.object({
    id: conversationIdField(),
    from: z.int().min(1).optional().describe("Another part's `later`, for the part after it"),
    before: z.int().min(1).optional().describe("Another part's `earlier`, for the part before it"),
    end: z.boolean().default(false).describe("The last part"),
    near: z.iso.datetime().optional().describe("The part with the user's message nearest to this time"),
  }),
  run(context, request): Promise<ConversationPart> {
    if ([request.from, request.before, request.end, request.near].filter(Boolean).length > 1)
      throw usageError("conversations part", "Give only one of from, before, end and near.");
    return readConversationPart(context, request);
  },
  render: ({ title }) => title,
});
