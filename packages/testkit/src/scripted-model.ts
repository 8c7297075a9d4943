// A stand-in for the Anthropic Messages API on the loopback address. Each request takes the script's next step.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export interface ModelRequest {
  model: string;
  stream?: boolean;
  messages: { role: string; content: unknown }[];
  tools?: { name: string; defer_loading?: boolean }[];
}

/** A reply that ends the turn, one that stops for another reason, or one tool call. */
export type Answer = string | { text: string; stop: string } | { tool: string; input: object };
/** The API turning a request away, such as with 429 and "rate_limit_error". */
export type Rejection = { status: number; error: string };
export type Step = Answer | Rejection | ((request: ModelRequest) => Answer | Promise<Answer>);

export interface ScriptedModel extends AsyncDisposable {
  url: string;
  requests: ModelRequest[];
}

function toMessage(answer: Answer, model: string) {
  const said = typeof answer === "string" ? { text: answer, stop: "end_turn" } : answer;
  const block =
    "text" in said
      ? { type: "text" as const, text: said.text }
      : { type: "tool_use" as const, id: `toolu_${randomUUID()}`, name: said.tool, input: said.input };
  return {
    id: `msg_${randomUUID()}`,
    type: "message",
    role: "assistant",
    model,
    content: [block] as const,
    stop_reason: "stop" in said ? said.stop : "tool_use",
    usage: { input_tokens: 100, output_tokens: 10 },
  };
}

function stream(response: ServerResponse, message: ReturnType<typeof toMessage>): void {
  const [block] = message.content;
  const [empty, delta] =
    block.type === "text"
      ? [{ text: "" }, { type: "text_delta", text: block.text }]
      : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
  const events = [
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    { type: "content_block_start", index: 0, content_block: { ...block, ...empty } },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: message.stop_reason }, usage: message.usage },
    { type: "message_stop" },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}

function reject(response: ServerResponse, { status, error }: Rejection): void {
  response.writeHead(status, { "content-type": "application/json", "retry-after-ms": "5" });
  response.end(JSON.stringify({ type: "error", error: { type: error, message: error } }));
}

/** Once the script has run out, every request is answered with "OK". */
export async function startScriptedModel(script: Step[]): Promise<ScriptedModel> {
  const steps = [...script];
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    if (incoming.url?.split("?")[0] !== "/v1/messages") return void response.writeHead(404).end();
    const request = (await json(incoming)) as ModelRequest;
    requests.push(request);
    const step = steps.shift() ?? "OK";
    if (typeof step === "object" && "status" in step) return reject(response, step);
    const message = toMessage(typeof step === "function" ? await step(request) : step, request.model);
    if (request.stream) stream(response, message);
    else response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(message));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
}
