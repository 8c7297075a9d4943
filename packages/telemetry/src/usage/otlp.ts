// Sends counters to an OpenTelemetry collector. The SDK is large, and only loaded for this.
import type { Env } from "@lorepin/core-store";
import { proxyAgentFor } from "@lorepin/core-store/internal";
import { ValueType } from "@opentelemetry/api";
import { OTLPMetricExporter } from "@opentelemetry/exporter-metrics-otlp-http";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { AggregationTemporality, DataPointType, type SumMetricData } from "@opentelemetry/sdk-metrics";
import type { UsageCounter } from "./metrics.ts";

const TIMEOUT_MS = 10_000;

const seconds = (ms: number): [number, number] => [Math.floor(ms / 1000), (ms % 1000) * 1e6];

/** The sums are cumulative from `since`, so sending them again counts nothing twice. */
export async function sendCounters(
  url: string,
  counters: UsageCounter[],
  { since, instance }: { since: number; instance: string },
  env: Env,
): Promise<void> {
  const times = { startTime: seconds(since), endTime: seconds(Date.now()) };
  const metrics = counters.map(
    ({ points, ...descriptor }): SumMetricData => ({
      descriptor: { ...descriptor, valueType: ValueType.DOUBLE },
      aggregationTemporality: AggregationTemporality.CUMULATIVE,
      dataPointType: DataPointType.SUM,
      // A total falls when a conversation is forgotten or a price lowered, which a receiver must not take for a reset.
      isMonotonic: false,
      dataPoints: points.map((point) => ({ ...point, ...times })),
    }),
  );
  const resource = resourceFromAttributes({ "service.name": "lorepin", "service.instance.id": instance });
  const agent = await proxyAgentFor(new URL(url), env, AbortSignal.timeout(TIMEOUT_MS));
  const exporter = new OTLPMetricExporter({
    url,
    timeoutMillis: TIMEOUT_MS,
    ...(agent && { httpAgentOptions: () => agent }),
  });
  const { error } = await new Promise<{ error?: Error }>((resolve) =>
    exporter.export({ resource, scopeMetrics: [{ scope: { name: "lorepin" }, metrics }] }, resolve),
  );
  await exporter.shutdown();
  if (error) throw error;
}
