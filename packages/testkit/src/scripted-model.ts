// A stand-in for the Anthropic Messages API on the loopback address. Each request takes the script's next step.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export interface ModelRequest {
  model: string;
  max_tokens: number;
  stream?: boolean;
  system?: unknown;
  messages: { role: string; content: unknown }[];
  tools?: { name: string; defer_loading?: boolean }[];
}

type Part = { text: string } | { tool: string; input: object } | { thinking: string };

/** A reply that ends the turn, or one of a single part or of several, which may say why it stopped and what it used. */
export type Answer =
  string | ((Part | { parts: Part[] }) & { stop?: string; usage?: Record<string, number> });
/** The API turning a request away, such as with 429 and "rate_limit_error". With 200, it does so inside a stream. */
export type Rejection = { status: number; error: string; message?: string; details?: object };

/** The API's answer to an account that has reached the monthly cap of its tier. */
export const SPEND_CAP: Rejection = {
  status: 429,
  error: "rate_limit_error",
  message: "Access resumes on the first of the month.",
  details: { error_code: "enforced_spend_limit_reached" },
};

export type Step = Answer | Rejection | ((request: ModelRequest) => Answer | Promise<Answer>);

export interface ScriptedModel extends AsyncDisposable {
  url: string;
  requests: ModelRequest[];
  /** The key and the authorization header of each request. */
  credentials: string[];
}

function toBlock(part: Part) {
  if ("text" in part) return { type: "text" as const, text: part.text };
  if ("thinking" in part) return { type: "thinking" as const, thinking: part.thinking, signature: "signed" };
  return { type: "tool_use" as const, id: `toolu_${randomUUID()}`, name: part.tool, input: part.input };
}

function toMessage(answer: Answer, model: string) {
  const said = typeof answer === "string" ? { text: answer } : answer;
  const content = ("parts" in said ? said.parts : [said]).map(toBlock);
  return {
    id: `msg_${randomUUID()}`,
    type: "message",
    role: "assistant",
    model,
    content,
    stop_reason: said.stop ?? (content.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn"),
    usage: { input_tokens: 100, output_tokens: 10, ...said.usage },
  };
}

function blockEvents(block: ReturnType<typeof toBlock>, index: number) {
  const [empty, delta] =
    block.type === "tool_use"
      ? [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }]
      : block.type === "text"
        ? [{ text: "" }, { type: "text_delta", text: block.text }]
        : [{ thinking: "" }, { type: "thinking_delta", thinking: block.thinking }];
  return [
    { type: "content_block_start", index, content_block: { ...block, ...empty } },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}

function stream(response: ServerResponse, message: ReturnType<typeof toMessage>): void {
  const events = [
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    ...message.content.flatMap(blockEvents),
    { type: "message_delta", delta: { stop_reason: message.stop_reason }, usage: message.usage },
    { type: "message_stop" },
  ];
  // With the stop "never", the stream breaks off before its end.
  const sent = message.stop_reason === "never" ? events.slice(0, -2) : events;
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(sent.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}

function reject(response: ServerResponse, { status, error, message = error, details }: Rejection): void {
  const body = JSON.stringify({ type: "error", error: { type: error, message, details } });
  const type = status === 200 ? "text/event-stream" : "application/json";
  response.writeHead(status, { "content-type": type, "retry-after-ms": "5" });
  response.end(status === 200 ? `event: error\ndata: ${body}\n\n` : body);
}

/** Once the script has run out, every request takes the step `otherwise`. */
export async function startScriptedModel(script: Step[], otherwise: Step = "OK"): Promise<ScriptedModel> {
  const steps = [...script];
  const requests: ModelRequest[] = [];
  const credentials: string[] = [];
  const server = createServer(async (incoming, response) => {
    if (incoming.url?.split("?")[0] !== "/v1/messages") return void response.writeHead(404).end();
    const request = (await json(incoming)) as ModelRequest;
    requests.push(request);
    credentials.push([incoming.headers["x-api-key"], incoming.headers.authorization].join(" ").trim());
    const step = steps.shift() ?? otherwise;
    if (typeof step === "object" && "status" in step) return reject(response, step);
    const message = toMessage(typeof step === "function" ? await step(request) : step, request.model);
    if (request.stream) stream(response, message);
    else response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(message));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    credentials,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      if (server.listening) await server[Symbol.asyncDispose]();
    },
  };
}
