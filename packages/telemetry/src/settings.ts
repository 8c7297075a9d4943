import { defineSettings, setting } from "@lorepin/core-store";
export const sharingSettings = defineSettings("telemetry", {
  enabled: { ...setting.flag, default: false, userOnly: true },
  endpoint: { ...setting.address, userOnly: true },
});

/** Where usage totals are sent. */
export const usageSettings = defineSettings("usage", {
  otlpEndpoint: { ...setting.address, userOnly: true },
});
