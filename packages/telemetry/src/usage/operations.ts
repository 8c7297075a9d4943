import { hostname } from "node:os";
import { join } from "node:path";
import { defineOperation, LorepinError, loadSettings, locate, usageError } from "@lorepin/core-store";
import { formatTable, isInitialized, oneLine, plural, userConfigFolder } from "@lorepin/core-store/internal";
import { PRICES_AS_OF } from "@lorepin/llm/internal";
import * as z from "zod";
import { usageSettings } from "../settings.ts";
import { usageCsv } from "./csv.ts";
import { countersOf } from "./metrics.ts";
import { renderUsage } from "./render.ts";
import { loadPrices, summarizeUsage } from "./report.ts";

function midnightBefore(days: number): number {
  const now = new Date();
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() - days + 1).getTime();
}

export const show = defineOperation({
  name: "usage show",
  summary: "Show the tokens and costs of your coding agents and of Lorepin, and how much Lorepin told agents",
  effect: "read",
  input: z.object({
    days: z.int().min(1).max(3660).default(30).describe("How many days to cover, including today"),
    all: z
      .boolean()
      .default(false)
      .describe("Cover all your projects; this is the default outside a project"),
    csv: z.boolean().default(false).describe("Print every row, for a spreadsheet"),
  }),
  letters: { all: "a" },
  run(context, { days, all }) {
    const location = locate(context.cwd);
    return summarizeUsage(context, midnightBefore(days), all || !location || !isInitialized(location));
  },
  render: (usage, { csv }, style) => (csv ? usageCsv(usage).trimEnd() : renderUsage(usage, style)),
});

export const prices = defineOperation({
  name: "usage prices",
  summary: "List the prices that the cost estimates use",
  effect: "read",
  input: z.object({}),
  async run(context) {
    const file = join(userConfigFolder(context.env), "config.json");
    context.warn(`Add your own to ${file}, as "prices": { "a-model": { "input": 3, "output": 15 } }.`);
    return (await loadPrices(context))
      .list()
      .map((it) => ({ ...it, asOf: it.source === "list" ? PRICES_AS_OF : null }));
  },
  render: (all) =>
    formatTable(
      [
        ["Dollars for a million tokens", "Input", "Output", "Cache read", "Cache write", "As of"],
        ...all.map(({ model, input, output, cacheRead, cacheWrite, asOf }) => [
          oneLine(model),
          ...[input, output, cacheRead, cacheWrite].map((it) => String(Number(it.toPrecision(6)))),
          asOf ?? "your own",
        ]),
      ],
      1,
    ),
});

function metricsUrl(endpoint: string): URL {
  const url = new URL(endpoint);
  url.pathname = url.pathname.replace(/(?:\/v1\/metrics)?\/?$/, "/v1/metrics");
  return url;
}

export const otel = defineOperation({
  name: "usage otel",
  summary: "Send the totals of all projects to your own OpenTelemetry collector",
  effect: "write",
  input: z.object({
    endpoint: z
      .url({ protocol: /^https?$/, error: "give an address such as http://localhost:4318" })
      .optional()
      .describe("Its OTLP/HTTP address, in place of the setting usage.otlpEndpoint"),
  }),
  positional: ["endpoint"],
  async run(context, input) {
    const endpoint =
      input.endpoint ?? (await loadSettings(usageSettings, undefined, context.env)).otlpEndpoint;
    if (!endpoint) throw usageError("usage otel", "Give a collector's address, or set usage.otlpEndpoint.");
    const usage = await summarizeUsage(context, 0, true);
    const [counters, url] = [countersOf(usage), metricsUrl(endpoint)];
    const days = [usage.own, usage.agents, usage.injected, usage.outlines].flatMap(
      ({ rows }) => rows[0]?.day ?? [],
    );
    const source = { since: Date.parse(`${days.sort()[0]}T00:00`), instance: hostname() };
    try {
      if (counters.length > 0)
        await (await import("./otlp.ts")).sendCounters(url.href, counters, source, context.env);
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      const problem = `The collector at ${url.host} did not take the totals (${oneLine(message || String(code))}).`;
      const hint = "Check that it runs and accepts OTLP over HTTP, usually on port 4318.";
      throw new LorepinError("UNREACHABLE", problem, { hint, cause: error });
    }
    return { host: url.host, series: counters.flatMap(({ points }) => points).length };
  },
  render: ({ host, series }) =>
    series > 0 ? `Sent ${plural(series, "total")} to ${host}.` : "There is nothing to send yet.",
});
