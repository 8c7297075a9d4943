// Ollama's client library is not used: it writes to standard output when a request fails.
import { fetchWith } from "@lorepin/core-store";
import * as z from "zod";
import { failureOfStatus, type Provider, rejected, unreachable } from "./provider.ts";

const USUAL_URL = "http://127.0.0.1:11434";
/** Past its context, which may be as small as 4,096 tokens, Ollama drops the start of a prompt without a word. */
const CONTEXT_TOKENS = 16_384;

const chatReply = z.object({
  message: z.object({ content: z.string() }),
  done_reason: z.string().optional(),
  prompt_eval_count: z.int().default(0),
  eval_count: z.int().default(0),
});

export const askOllama: Provider = async (
  { system, prompt, schema, maxTokens },
  { model, url = USUAL_URL, env, signal },
) => {
  const body = JSON.stringify({
    model,
    messages: [
      // `format` only constrains the reply; the model is never shown it.
      { role: "system", content: `${system}\nAnswer in JSON, by this schema: ${JSON.stringify(schema)}` },
      { role: "user", content: prompt },
    ],
    format: schema,
    stream: false,
    think: false,
    // An error is better than a summary of what is left once the instructions were dropped.
    truncate: false,
    shift: false,
    options: { num_predict: maxTokens, num_ctx: CONTEXT_TOKENS },
  });
  const request = { method: "POST", headers: { "content-type": "application/json" }, body, signal };
  let response: Response;
  try {
    response = await fetchWith(env)(`${url.replace(/\/$/, "")}/api/chat`, request);
  } catch (error) {
    if (signal.aborted) throw error;
    return unreachable(error, "; is Ollama running?");
  }
  if (response.status === 404) return rejected("unavailable", `not found; run \`ollama pull ${model}\``);
  if (!response.ok)
    return rejected(failureOfStatus(response.status), `${response.status} ${await response.text()}`);
  const { data } = chatReply.safeParse(await response.json());
  if (!data) return { failure: "malformed", detail: `${url} does not answer like Ollama` };
  const tokens = { input: data.prompt_eval_count, output: data.eval_count, cacheRead: 0, cacheWrite: 0 };
  return data.done_reason === "length"
    ? { tokens, failure: "truncated" }
    : { tokens, text: data.message.content };
};
