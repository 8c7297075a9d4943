import type { CueEvent } from "@lorepin/clients/internal";
import type { Location } from "@lorepin/core-store";
import { STANDARD_FEATURES } from "@lorepin/sdk";
import type { CueCall } from "@lorepin/sdk/internal";
import { installation } from "./installation.ts";
import { tuneV8 } from "./v8-flags.ts";

const PARSE_MS = 1200;
const GIT_MS = 1500;

export type CueHandler<Event> = (
  event: Event,
  location: Location,
  onError: (error: unknown) => void,
) => Promise<string>;

/** Wraps a hook that gives cues with this process's features, environment and time limits. */
export const cueHandler =
  <Event extends CueEvent>(run: (call: CueCall<Event>) => Promise<string>): CueHandler<Event> =>
  (event, location, onError) => {
    tuneV8();
    const timeLimit = { deadline: Date.now() + PARSE_MS, signal: () => AbortSignal.timeout(GIT_MS) };
    return run({
      event,
      location,
      env: process.env,
      features: STANDARD_FEATURES,
      installation,
      timeLimit,
      onError,
    });
  };
