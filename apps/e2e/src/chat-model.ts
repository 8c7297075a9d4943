// A stand-in for OpenAI's chat completions API on the loopback address, which five of the clients can call.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

/** A reply that ends the turn, or a tool call. */
export type ChatStep = string | { tool: string; input: object; promptTokens?: number };

export interface ChatRequest {
  model: string;
  stream?: boolean;
  messages: { role: string; content: unknown }[];
  tools?: { function: { name: string } }[];
}

export interface ChatModel extends AsyncDisposable {
  url: string;
  /** The requests that took a step of the script. */
  requests: ChatRequest[];
}

export const CHAT_MODEL = "mock-1";

function completion(step: ChatStep, isStream: boolean): object {
  const isText = typeof step === "string";
  const call = !isText && {
    index: 0,
    id: `call_${randomUUID()}`,
    type: "function",
    function: { name: step.tool, arguments: JSON.stringify(step.input) },
  };
  const message = { role: "assistant", content: isText ? step : null, ...(call && { tool_calls: [call] }) };
  const prompt_tokens = (!isText && step.promptTokens) || 100;
  return {
    id: `chatcmpl-${randomUUID()}`,
    object: isStream ? "chat.completion.chunk" : "chat.completion",
    created: Math.floor(Date.now() / 1000),
    model: CHAT_MODEL,
    choices: [
      { index: 0, [isStream ? "delta" : "message"]: message, finish_reason: call ? "tool_calls" : "stop" },
    ],
    usage: {
      prompt_tokens,
      completion_tokens: 10,
      total_tokens: prompt_tokens + 10,
      prompt_tokens_details: { cached_tokens: 40 },
    },
  };
}

/** Only a request that offers tools takes a step: clients ask for titles and summaries without them. */
export async function startChatModel(script: ChatStep[]): Promise<ChatModel> {
  const requests: ChatRequest[] = [];
  const server = createServer(async (request, response) => {
    if (!request.url?.endsWith("/chat/completions")) return void response.writeHead(404).end();
    const body = (await json(request)) as ChatRequest;
    const step = (body.tools?.length && script[requests.push(body) - 1]) || "OK";
    const answer = JSON.stringify(completion(step, body.stream === true));
    response.writeHead(200, {
      "content-type": body.stream ? "text/event-stream" : "application/json",
      connection: "close",
    });
    response.end(body.stream ? `data: ${answer}\n\ndata: [DONE]\n\n` : answer);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { url, requests, [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() };
}
