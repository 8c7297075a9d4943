// Pure functions that edit the marked block in a text. Nothing outside the markers ever changes.
import { LorepinError } from "@lorepin/core-store";

export const START = "<!-- lorepin:start -->";
export const END = "<!-- lorepin:end -->";

/** A byte order mark, as text or as its three bytes. */
const BOM = String.raw`(?:\ufeff|\xef\xbb\xbf)?`;
const MARKER = String.raw`(<!-- ?lorepin:(start|end) ?-->)[ \t]*$`;
/** A code fence, which may be inside a list item or a quotation. */
const FENCE = String.raw`[-*+>.)\d \t]{0,24}(\x60{3,}(?=[^\x60\r\n]*$)|~{3,})(.*)`;
const MARKER_OR_FENCE = new RegExp(`^(${BOM} {0,3})${MARKER}|^${BOM}${FENCE}`, "gm");

type Marker = { isStart: boolean; from: number; to: number };

/** Markers on a line of their own. In a code fence they are only an example, unless the fence is never closed. */
function markersIn(text: string): Marker[] {
  const markers: Marker[] = [];
  let fence: { mark: string; before: number } | undefined;
  for (const match of text.matchAll(MARKER_OR_FENCE)) {
    const [, lead = "", marker, side, mark = "", info = ""] = match;
    const from = match.index + lead.length;
    if (marker) markers.push({ isStart: side === "start", from, to: from + marker.length });
    else if (!fence) fence = { mark, before: markers.length };
    else if (mark.startsWith(fence.mark) && info.trim() === "") {
      markers.length = fence.before;
      fence = undefined;
    }
  }
  return markers;
}

export const hasMarkers = (text: string): boolean => markersIn(text).length > 0;

/** Finds the block, markers included. It throws if a marker is unpaired, since the user's text could then be lost. */
export function locateBlock(text: string, file: string): { from: number; to: number } | undefined {
  const markers = markersIn(text);
  const [start, end] = markers;
  if (!start) return undefined;
  if (markers.length === 2 && start.isStart && end?.isStart === false)
    return { from: start.from, to: end.to };
  const lines = markers.slice(0, 6).map(({ from }) => text.slice(0, from).split("\n").length);
  const problem =
    markers.length === 1
      ? `an unpaired Lorepin marker at line`
      : "Lorepin markers that are not one pair, at lines";
  throw new LorepinError("BAD_FILE", `${file} has ${problem} ${lines.join(", ")}, and was left as it is.`, {
    hint: `Keep one ${START} and one ${END} after it, or neither, then run \`lorepin sync\`.`,
  });
}

export const lineEndOf = (text: string): string => text.match(/\r?\n/)?.[0] ?? "\n";

/** The text with this body in its block, which is added at the end if there is none. */
export function withBlock(text: string, body: string[], file: string): string {
  const eol = lineEndOf(text);
  // The blank lines are what a Markdown formatter would add.
  const block = [START, "", ...body, "", END].join(eol);
  const span = locateBlock(text, file);
  if (span) return text.slice(0, span.from) + block + text.slice(span.to);
  if (text === "") return block + eol;
  // No final line end is added to a file that lacks one, so that removing the block restores the same bytes.
  return text.endsWith("\n") ? text + eol + block + eol : text + eol + eol + block;
}

/** Undoes `withBlock`. */
export function withoutBlock(text: string, file: string): string {
  const span = locateBlock(text, file);
  if (!span) return text;
  const eol = lineEndOf(text);
  const [before, after] = [text.slice(0, span.from), text.slice(span.to)];
  const gap = after === "" ? eol + eol : eol;
  const head =
    before.endsWith(eol + eol) || before.endsWith(`\n${eol}`) ? before.slice(0, -gap.length) : before;
  return head + after.replace(/^\r?\n/, "");
}
