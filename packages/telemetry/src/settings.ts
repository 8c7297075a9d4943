import { defineSettings, setting } from "@lorepin/core-store";
export const sharingSettings = defineSettings("telemetry", {
  enabled: {
    ...setting.flag,
    default: false,
    userOnly: true,
    description: "Send counters of dispatched runs to `telemetry.endpoint`.",
  },
  endpoint: {
    ...setting.address,
    userOnly: true,
    description: "The address of the collector for shared telemetry.",
  },
});

/** Where usage totals are sent. */
export const usageSettings = defineSettings("usage", {
  otlpEndpoint: {
    ...setting.address,
    userOnly: true,
    description:
      "The address of your OpenTelemetry collector. The daemon sends it usage totals every 15 minutes.",
  },
});
