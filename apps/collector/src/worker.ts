import { batch, MAX_BODY_BYTES } from "@lorepin/telemetry/wire";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Bindings } from "./bindings.ts";
import { dropOld, keep } from "./observations.ts";
import { thresholdsOf } from "./thresholds.ts";

const app = new Hono<{ Bindings: Bindings }>();

app.get("/health", (c) => c.json({ status: "ok" }));

app.post("/ingest", bodyLimit({ maxSize: MAX_BODY_BYTES }), async (c) => {
  // A web page can post any other type from its visitors' browsers without asking first.
  if (!c.req.header("content-type")?.startsWith("application/json"))
    return c.json({ error: "Send application/json." }, 415);
  const parsed = batch.safeParse(await c.req.json().catch(() => "no JSON"));
  if (!parsed.success) {
    const [{ path = [], code = "" } = {}] = parsed.error.issues;
    return c.json(
      { error: `That is no batch of version 1 (${path.join(".") || "the body"}: ${code}).` },
      422,
    );
  }
  if (await keep(c.env, parsed.data)) return c.json({ accepted: parsed.data.observations.length }, 202);
  return c.json({ error: "Today's limit is reached." }, 429);
});

app.get("/thresholds", async (c) => c.json({ version: 1, taskTypes: await thresholdsOf(c.env) }));

export default {
  fetch: app.fetch,
  scheduled: (_event, env) => dropOld(env),
} satisfies ExportedHandler<Bindings>;
