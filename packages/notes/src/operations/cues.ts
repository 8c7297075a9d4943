import { shortSessionId } from "@lorepin/clients/internal";
import { defineOperation } from "@lorepin/core-store";
import { localTime, oneLine, pageFooter, paging } from "@lorepin/core-store/internal";
import { type Injection, InjectionLog } from "@lorepin/session-memory/internal";
import * as z from "zod";

function injectionLine({ at, session, reason, subject, characters }: Injection): string {
  const size = `${characters} characters`.padStart(15);
  return `${localTime(Date.parse(at))}  ${shortSessionId(session)}  ${size}  ${reason}: ${oneLine(subject)}`;
}

export const cues = defineOperation({
  name: "cues",
  summary: "List what Lorepin has told agents on its own, and why",
  effect: "read",
  input: z.object(paging("cues", 20)),
  run: (context, page) => new InjectionLog(context.project().store).list(page),
  render: (all, page) =>
    [...all.map(injectionLine), ...pageFooter("cues", all.length, page)].join("\n") ||
    "Nothing has been told yet.",
});
