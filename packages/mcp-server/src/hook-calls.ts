// A client's calls of the hook tool. They are answered beside the SDK, which would list the tool and ask for roots first.
import { HOOK_TOOL } from "@lorepin/sdk/internal";

/** Takes a call's arguments, and returns what a command hook would print. It never rejects. */
export type AnswerHook = (toolArguments: unknown) => Promise<string>;

/** Returns the response if a valid JSON-RPC message is a call of the hook tool. */
export function hookResponse(message: unknown, answerHook: AnswerHook): Promise<object> | undefined {
  const { id, method, params } = Object(message);
  if (id === undefined || method !== "tools/call" || params?.name !== HOOK_TOOL) return undefined;
  return answerHook(params.arguments).then((text) => ({
    jsonrpc: "2.0",
    id,
    // The protocol of July 2026 requires `resultType`, and earlier ones allow it.
    result: { resultType: "complete", content: text ? [{ type: "text", text }] : [] },
  }));
}
