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

/** A reply that ends the turn, or one tool call. */
export type Answer = string | { tool: string; input: object };
export type Step = Answer | ((request: ModelRequest) => Answer | Promise<Answer>);

export interface ScriptedModel extends AsyncDisposable {
  url: string;
  requests: ModelRequest[];
}

function toMessage(answer: Answer, model: string) {
  const block =
    typeof answer === "string"
      ? { type: "text" as const, text: answer }
      : { type: "tool_use" as const, id: `toolu_${randomUUID()}`, name: answer.tool, input: answer.input };
  return {
    id: `msg_${randomUUID()}`,
    type: "message",
    role: "assistant",
    model,
    content: [block] as const,
    stop_reason: block.type === "text" ? "end_turn" : "tool_use",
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

/** Once the script has run out, every request is answered with "OK". */
export async function startScriptedModel(script: Step[]): Promise<ScriptedModel> {
  const steps = [...script];
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    if (incoming.url?.split("?")[0] !== "/v1/messages") return void response.writeHead(404).end();
    const request = (await json(incoming)) as ModelRequest;
    requests.push(request);
    const step = steps.shift() ?? "OK";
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
