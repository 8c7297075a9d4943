import { defineOperation, localTime, oneLine } from "@lorepin/core-store";
import { pageFooter, paging } from "@lorepin/core-store/operations/fields";
import * as z from "zod";
import { type Injection, Injections } from "../cues/injections.ts";
import { shortSessionId } from "../sessions/short-id.ts";

function injectionLine({ at, session, reason, subject, characters }: Injection): string {
  const size = `${characters} characters`.padStart(15);
  return `${localTime(Date.parse(at))}  ${shortSessionId(session)}  ${size}  ${reason}: ${oneLine(subject)}`;
}

export const cues = defineOperation({
  name: "cues",
  summary: "List what agents were told unasked, with its size and reason",
  effect: "read",
  input: z.object(paging("cues", 20)),
  run: (context, page) => new Injections(context.project().store).list(page),
  render: (all, page) =>
    [...all.map(injectionLine), ...pageFooter("cues", all.length, page)].join("\n") ||
    "Nothing has been told yet.",
});
