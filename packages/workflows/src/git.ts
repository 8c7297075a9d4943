import type { Operation } from "@lorepin/core-store";
import * as plain from "@lorepin/git-tracker/operations";
import { trustNotice } from "./dispatch/trust-notice.ts";

export { commit, push, stash, summary, version } from "@lorepin/git-tracker/operations";

/** For what may bring another config. */
const mindingTrust = (operation: Operation): Operation => ({
  ...operation,
  async run(context, input) {
    const result = await operation.run(context, input);
    const notice = await trustNotice(context.project());
    if (notice) context.warn(notice);
    return result;
  },
});

export const pull = mindingTrust(plain.pull);
export const merge = mindingTrust(plain.merge);
export const checkout = mindingTrust(plain.checkout);
