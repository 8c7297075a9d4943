import * as z from "zod";

/** The input field that names a conversation, or something in one. */
export const conversationIdField = (): z.ZodString =>
  z.string().trim().min(1).describe("The id of a conversation, or of a message, commit or hand-off in it");
