import { type Context, defineOperation } from "@lorepin/core-store";
import { formatCount, plural, tryLock } from "@lorepin/core-store/internal";
import * as z from "zod";
import { syncsInBackground } from "../remote/background.ts";
import { waitLockFile } from "../remote/paths.ts";
import { lockForSync, requireUrl, type SyncResult, syncProject } from "../remote/sync.ts";
import { conflictLines, hasChanges } from "../report.ts";

/** One sync that waits behind the running one is enough, since it sends all that has changed by then. */
async function lockInBackground(context: Context): Promise<Disposable | undefined> {
  const project = context.project();
  using waiting = (await syncsInBackground(project)) ? tryLock(waitLockFile(project.location)) : undefined;
  return waiting && (await lockForSync(context));
}

function receivedLines({ received, hasErased }: SyncResult): string[] {
  const rows = Object.values(received).flatMap(({ label, added, changed, removed }) => {
    const parts = Object.entries({ new: added, changed, removed }).filter(([, count]) => count > 0);
    const counts = parts.map(([word, count]) => `${formatCount(count)} ${word}`).join(", ");
    return label && counts ? `  ${label.padEnd(24)}${counts}` : [];
  });
  if (rows.length > 0) return ["Received:", ...rows, ...conflictLines({ counts: received, dryRun: false })];
  if (hasErased) return [];
  return [hasChanges({ counts: received }) ? "Received a few details." : "Received nothing new."];
}

function sentLine({ sent: { items, bytes, isRewrite } }: SyncResult): string {
  const size = `${formatCount(Math.ceil(bytes / 1000))} KB`;
  if (isRewrite) return `Wrote the project's memory there anew (${size}).`;
  return items > 0 ? `Sent ${plural(items, "change")} (${size}).` : "Had nothing to send.";
}

export const sync = defineOperation({
  name: "remote sync",
  summary: "Exchange this project's memory with your other machines",
  effect: "write",
  worksPaused: true,
  input: z.object({
    project: z
      .string()
      .regex(/^(?:new|[0-9a-f]{12})$/, "give the twelve characters that `lorepin remote` shows, or new")
      .optional()
      .describe("This project's id on the remote, or new; needed only if Lorepin asks for it"),
    repair: z
      .boolean()
      .default(false)
      .describe("Rebuild a damaged or rewritten remote, keeping what can be read"),
    background: z.boolean().default(false).describe("Do nothing unless remote.auto applies to this project"),
  }),
  async run(context, { background, ...options }): Promise<SyncResult | null> {
    const url = await requireUrl(context);
    using held = await (background ? lockInBackground(context) : lockForSync(context));
    return held ? await syncProject(context, url, options) : null;
  },
  render(result) {
    if (!result) return "No sync is due.";
    const key =
      "`lorepin remote key` prints the key for your other machines. Keep a copy: nothing on the remote can be read without it.";
    return [
      `Synced with ${result.url}.`,
      ...receivedLines(result),
      ...(result.hasErased ? ["Erased what was forgotten on another machine."] : []),
      sentLine(result),
      ...(result.isFirst ? [key] : []),
    ].join("\n");
  },
});
