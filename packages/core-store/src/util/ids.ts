import { LorepinError, refusal } from "../errors.ts";
import { clip, oneLine } from "../text.ts";

/** Picks the one match for the start of an id, or throws. `list` is the command that shows all ids. */
export function onlyMatch<Thing extends { id: string }>(
  matches: Thing[],
  { given, noun, list }: { given: string; noun: string; list: string },
): Thing {
  const meant = matches.length === 1 ? matches[0] : matches.find(({ id }) => id === given);
  if (meant) return meant;
  const start = clip(oneLine(given), 70);
  if (matches.length === 0)
    throw new LorepinError("NOT_FOUND", `No ${noun} has the id ${start}.`, {
      hint: `List them with \`lorepin ${list}\`.`,
    });
  const ids = matches.slice(0, 6).map(({ id }) => id.slice(0, 12));
  throw refusal(
    `Several ${noun}s have an id that starts with ${start}, such as ${ids.join(", ")}.`,
    "Give more of the id.",
  );
}
