// What dispatched agents get from the other features.
import { type Context, loadConfig, refusal, runOperation, withUserStore } from "@lorepin/core-store";
import type { Services } from "@lorepin/dispatch-engine";
import { Ledger } from "@lorepin/telemetry";
import { DEFAULT_TOOLS } from "../agent/default-tools.ts";
import { briefOfOtherBranch, buildBrief } from "../brief/brief.ts";
import { catchUp } from "../catch-up.ts";
import { allClientsExclusions } from "../exclusions.ts";
import { ownerOf } from "../model.ts";
import { SCHEMAS } from "../schemas.ts";
import { fileRules } from "./file-rules.ts";

async function brief(context: Context, otherBranch: string | null): Promise<string> {
  const project = { ...context.project(), exclusions: allClientsExclusions(context.project()) };
  const { maxCharacters } = (await loadConfig(project.location, context.env)).brief;
  await catchUp(context.project());
  if (otherBranch !== null) return briefOfOtherBranch(project, otherBranch, maxCharacters);
  return (await buildBrief(project, { budget: maxCharacters, isForDispatch: true })).text;
}

export const services: Services = {
  brief,
  fileRules,
  async lookUp(tool, input, where) {
    const operation = DEFAULT_TOOLS.find(({ name }) => name === tool) as (typeof DEFAULT_TOOLS)[number];
    const { text, failed, warnings } = await runOperation(operation, input, { ...where, schemas: SCHEMAS });
    if (failed) throw refusal(text, "");
    return [text, ...warnings].join("\n");
  },
  spending(context) {
    const owner = ownerOf(context);
    const ledger = <T>(work: (ledger: Ledger) => T): T =>
      withUserStore(context.env, (store) => work(new Ledger(store)));
    return {
      begin(call, usd) {
        const id = ledger((it) => it.beginInRun({ ...call, ...owner }, usd));
        return id === undefined ? undefined : (end) => ledger((it) => it.finish(id, end));
      },
      abandon: (run) => ledger((it) => it.abandon(run)),
      usdToday: () => ledger((it) => it.usdToday()),
      notePhases: (run, phases) => ledger((it) => it.notePhases(run, phases)),
    };
  },
};
