import type { Operation } from "@lorepin/core-store";
import { recallOperation } from "@lorepin/session-memory/operations/recall";
import { nearestIn } from "../semantic/nearest.ts";
import { caughtUpLibrary } from "./library.ts";
import { noteWiring } from "./wiring.ts";

/** An agent's client does not wait for ever. */
const AGENT_WAIT_MS = 30_000;

export const recallFor = (isAgent: boolean): Operation =>
  recallOperation({
    ...noteWiring(isAgent),
    async prepare(context) {
      const deadline = isAgent ? Date.now() + AGENT_WAIT_MS : undefined;
      return { ...(await caughtUpLibrary(context)), deadline };
    },
    nearest: (context) => nearestIn(context, "memory"),
  });
