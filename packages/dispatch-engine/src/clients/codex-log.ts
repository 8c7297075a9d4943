// Codex's events give its usage only at the end, never name its model, and omit what its sandbox refused. Its
// OpenTelemetry log has all of that as it happens, so the log is sent to a server in this process.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { explain } from "@lorepin/core-store";
import * as z from "zod";

export type LogRecord = Record<string, unknown>;

const attributes = z.array(z.object({ key: z.string(), value: z.record(z.string(), z.unknown()).nullish() }));
const batchSchema = z.object({
  resourceLogs: z.array(
    z.object({ scopeLogs: z.array(z.object({ logRecords: z.array(z.object({ attributes })) })) }),
  ),
});

function recordsIn(body: string): LogRecord[] {
  const { resourceLogs } = batchSchema.parse(JSON.parse(body));
  return resourceLogs
    .flatMap(({ scopeLogs }) => scopeLogs.flatMap(({ logRecords }) => logRecords))
    .map((record) =>
      Object.fromEntries(record.attributes.map(({ key, value }) => [key, Object.values(value ?? {})[0]])),
    );
}

/** `failure` is aborted if a batch cannot be read, since the run's limits would then not hold. */
export async function receiveLog(
  read: (record: LogRecord) => void,
): Promise<AsyncDisposable & { url: string; failure: AbortSignal }> {
  const path = `/${randomUUID()}`;
  const failure = new AbortController();
  const server = createServer(async (request, response) => {
    if (request.url !== path) return void response.writeHead(404).end();
    try {
      for (const record of recordsIn(await text(request))) read(record);
    } catch (cause) {
      // A client that is killed leaves a batch half sent, and its run has ended already.
      if (request.complete)
        failure.abort(new Error(`Codex's log cannot be read: ${explain(cause)}`, { cause }));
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
