// Codex prints its usage only when it is done, and never its model. Its OpenTelemetry log has both for each reply, so
// the log is sent to a server in this process.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import * as z from "zod";
import type { RunTokens } from "../queue/report.ts";
import type { ClientTask } from "./client.ts";

const attributes = z.array(z.object({ key: z.string(), value: z.record(z.string(), z.unknown()) }));
const logsSchema = z.object({
  resourceLogs: z.array(
    z.object({ scopeLogs: z.array(z.object({ logRecords: z.array(z.object({ attributes })) })) }),
  ),
});

const count = z.coerce.number().int().min(0);
const replySchema = z.object({
  "event.kind": z.literal("response.completed"),
  model: z.string(),
  input_token_count: count,
  // A request that only warms the connection has no output.
  output_token_count: count.min(1),
  cached_token_count: count.default(0),
  cache_write_token_count: count.default(0),
});

/** OpenAI counts cached tokens as part of the input, and Lorepin counts them apart. */
export const withCacheApart = (tokens: RunTokens): RunTokens => ({
  ...tokens,
  input: Math.max(0, tokens.input - tokens.cacheRead - tokens.cacheWrite),
});

function repliesIn(body: unknown): z.output<typeof replySchema>[] {
  const records = logsSchema
    .parse(body)
    .resourceLogs.flatMap((it) => it.scopeLogs)
    .flatMap((it) => it.logRecords);
  return records.flatMap((record) => {
    const fields = record.attributes.map(({ key, value }) => [key, Object.values(value)[0]]);
    return replySchema.safeParse(Object.fromEntries(fields)).data ?? [];
  });
}

/** `failure` is aborted if a batch cannot be counted, since the run's limits would then not hold. */
export async function receiveUsage(
  onReply: ClientTask["onReply"],
): Promise<AsyncDisposable & { url: string; failure: AbortSignal }> {
  const path = `/${randomUUID()}`;
  const failure = new AbortController();
  const server = createServer(async (request, response) => {
    if (request.url !== path) return void response.writeHead(404).end();
    // A client that is killed leaves a batch half sent.
    const body = await json(request).catch(() => ({ resourceLogs: [] }));
    try {
      for (const reply of repliesIn(body)) {
        const { input_token_count: input, output_token_count: output } = reply;
        const { cached_token_count: cacheRead, cache_write_token_count: cacheWrite } = reply;
        onReply(reply.model, withCacheApart({ input, output, cacheRead, cacheWrite }));
      }
    } catch (cause) {
      failure.abort(new Error(`Codex's usage cannot be counted: ${cause}`, { cause }));
    }
    response.writeHead(200, { "content-type": "application/json", connection: "close" }).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`,
    failure: failure.signal,
    [Symbol.asyncDispose]() {
      server.closeAllConnections();
      return server[Symbol.asyncDispose]();
    },
  };
}
