import { defineOperation } from "@lorepin/core-store";
import * as z from "zod";
import { snapshotIfDue } from "../exchange/daily.ts";
import { Layout } from "../layout.ts";
import { noteWhereabouts } from "../register.ts";
import { details } from "./details.ts";
import { gatherStatus } from "./gather.ts";
import { overview } from "./overview.ts";

export const status = defineOperation({
  name: "status",
  summary: "Show where the work stands; `lorepin` alone does the same",
  effect: "read",
  input: z.object({
    full: z
      .boolean()
      .default(false)
      .describe("Add the stack, the hand-off, notes, commits, activity and source TODOs"),
  }),
  async run(context, { full }) {
    noteWhereabouts(context.project());
    const found = await gatherStatus(context, full);
    await snapshotIfDue(context.project());
    return found;
  },
  render(found, _input, style) {
    const layout = new Layout(style);
    return layout.page(...overview(found, layout), ...details(found, layout));
  },
});
