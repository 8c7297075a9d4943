import { batch, MAX_BODY_BYTES } from "@lorepin/telemetry/wire";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Bindings } from "./bindings.ts";
import { deleteExpired, storeBatch } from "./observations.ts";
import { currentThresholds } from "./thresholds.ts";

const app = new Hono<{ Bindings: Bindings }>();

app.get("/health", (c) => c.json({ status: "ok" }));

app.post("/ingest", bodyLimit({ maxSize: MAX_BODY_BYTES }), async (c) => {
  // Browsers need a CORS preflight for JSON, so this stops web pages from posting through their visitors.
  if (!c.req.header("content-type")?.startsWith("application/json"))
    return c.json({ error: "Send application/json." }, 415);
  const parsed = batch.safeParse(await c.req.json().catch(() => "no JSON"));
  if (!parsed.success) {
    const [{ path = [], code = "" } = {}] = parsed.error.issues;
    return c.json(
      { error: `This is not a valid version 1 batch (${path.join(".") || "the body"}: ${code}).` },
      422,
    );
  }
  if (await storeBatch(c.env, parsed.data)) return c.json({ accepted: parsed.data.observations.length }, 202);
  return c.json({ error: "Today's limit is reached." }, 429);
});

app.get("/thresholds", async (c) => c.json({ version: 1, taskTypes: await currentThresholds(c.env) }));

export default {
  fetch: app.fetch,
  scheduled: (_event, env) => deleteExpired(env),
} satisfies ExportedHandler<Bindings>;
