// What Lorepin's other packages use. None of it is public, and any release may change it.
export { usageSettings } from "./settings.ts";
export { ifSharing } from "./sharing/consent.ts";
export { batchBody, nextBatch } from "./sharing/exchange.ts";
export { randomSharingId } from "./sharing/outbox.ts";
export { MAX_COUNT, type Observation, type ObservationBatch, observation } from "./sharing/wire.ts";
export { RESERVATION_TASK } from "./usage/figures.ts";
