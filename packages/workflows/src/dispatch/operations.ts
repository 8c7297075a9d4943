// The commands that can call a model.
import { ablateOperation } from "@lorepin/dispatch-engine/operations/ablate";
import { draftOperation } from "@lorepin/dispatch-engine/operations/protocols";
import { runCommandFor } from "@lorepin/dispatch-engine/operations/run";
import { budgetedModel } from "../model.ts";
import { services } from "./services.ts";

export const run = runCommandFor(services);
export const ablate = ablateOperation(services);
export const draft = draftOperation(async (context, question) =>
  (await budgetedModel(context)).ask("protocol", question),
);
