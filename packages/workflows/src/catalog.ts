import type { Launch } from "@lorepin/clients";
import type { Operation } from "@lorepin/core-store";
import { handoff } from "./brief/operations.ts";
import { connectOperations } from "./setup/connect.ts";
import { doctorOperation } from "./setup/doctor.ts";
import { initOperation } from "./setup/init.ts";
import { DEFAULT_TOOLS } from "./tools.ts";

export { SCHEMAS } from "./schemas.ts";

/** Every operation, in the order that help lists them. */
export function catalog(launch: Launch): Operation[] {
  const installation = { launch, tools: DEFAULT_TOOLS.flatMap(({ tool }) => tool?.name ?? []) };
  return [
    initOperation(installation),
    ...DEFAULT_TOOLS,
    handoff,
    ...connectOperations(installation),
    doctorOperation(installation),
  ];
}
