import { plural } from "../text.ts";

/** One way to write a line. Lower ranks get room first; `PRIORITY` lists the ranks that the brief uses. */
export interface LineWording {
  rank: number;
  text: string;
}

/** A line of a brief, which may be shortened or left out. */
export interface Line {
  /** Shortest first; a later wording replaces an earlier one when there is room. */
  wordings: LineWording[];
  /** A sentence that this line quotes, and what the other lines say in its place, so that it is told only once. */
  owns?: { sentence: string; reference: string };
}

/** A group of lines in a brief. */
export interface Section {
  /** Shown once any of the lines is. */
  heading?: string;
  /** Lines follow the heading, separated by commas, instead of standing one below the other. */
  inline?: boolean;
  /** What a line is called when counting those left out. Without it they are not counted. */
  noun?: string;
  lines: Line[];
  /** How many more lines there are than `lines` holds. They count as left out. */
  omitted?: number;
  /** Wordings of this rank or a higher one are not used, even if there is room. */
  rankLimit?: number;
}

/** Makes a line that has a single wording. */
export const line = (rank: number, text: string): Line => ({ wordings: [{ rank, text }] });

/** A line with at most a label, such as "Goal: ", and a quotation of at most a word such as "Also". */
const EMPTY_QUOTATION = /^(?:[\w ]+: )?“\w{0,6}[ ,.]*”$/;

type ChosenWordings = Map<Line, string>;

/**
 * Renders sections in their order, in at most `budget` characters. Room goes to wordings by rank, and a last
 * line counts what was left out, followed by `more`, which says how to get it.
 */
export function fitSections(given: Section[], budget: number, more: string): string {
  const sections = withoutRepeats(given);
  for (let room = budget; room > 0; ) {
    const chosen = choose(sections, room);
    const parts = [...sections.map((section) => render(section, chosen)), footer(sections, chosen, more)];
    const text = parts.filter(Boolean).join("\n");
    if (text.length <= budget) return text;
    room -= text.length - budget;
  }
  return "";
}

/** Words that only begin a longer sentence, or are part of a name, are not that sentence. */
const withReference = (text: string, { sentence, reference }: NonNullable<Line["owns"]>): string =>
  text.replaceAll(sentence, (_found, at: number) => {
    const after = text.slice(at + sentence.length);
    const isWhole =
      /[“ ]/.test(text.charAt(at - 1)) && (/[.!?]$/.test(sentence) || /^[.!;]?”|^[.!;] /.test(after));
    return isWhole ? reference : sentence;
  });

/** Replaces each sentence that one line owns in all other lines, and leaves out a line that then quotes nothing else. */
function withoutRepeats(sections: Section[]): Section[] {
  const owned = sections.flatMap(({ lines }) => lines.flatMap(({ owns }) => owns ?? []));
  if (owned.length === 0) return sections;
  const replace = (text: string): string => owned.reduce(withReference, text);
  const isOnlyReferences = (text: string): boolean => {
    const rest = owned.reduce((left, { reference }) => left.replaceAll(reference, ""), text);
    return rest !== text && EMPTY_QUOTATION.test(rest);
  };
  const shorten = (line: Line): Line[] => {
    const wordings = line.wordings.map(({ rank, text }) => ({ rank, text: replace(text) }));
    return isOnlyReferences(wordings.at(-1)?.text ?? "") ? [] : [{ wordings }];
  };
  return sections.map((it) => ({
    ...it,
    lines: it.lines.flatMap((line) => (line.owns ? line : shorten(line))),
  }));
}

function choose(sections: Section[], room: number): ChosenWordings {
  const offers = sections
    .flatMap((section) =>
      section.lines.flatMap((line) => line.wordings.map((it) => ({ section, line, ...it }))),
    )
    .filter(({ rank, section }) => rank < (section.rankLimit ?? Number.POSITIVE_INFINITY))
    .sort((a, b) => a.rank - b.rank);
  const chosen: ChosenWordings = new Map();
  const opened = new Set<Section>();
  let left = room;
  for (const { section, line, text } of offers) {
    const heading = opened.has(section) || !section.heading ? 0 : section.heading.length + 1;
    const separator = section.inline ? 2 : section.heading ? 3 : 1;
    const cost = heading + text.length - (chosen.get(line)?.length ?? -separator);
    if (cost > left) continue;
    left -= cost;
    chosen.set(line, text);
    opened.add(section);
  }
  return chosen;
}

function render({ heading, inline, lines }: Section, chosen: ChosenWordings): string {
  const shown = lines.flatMap((line) => chosen.get(line) ?? []);
  if (shown.length === 0) return "";
  if (!heading) return shown.join("\n");
  return inline ? `${heading} ${shown.join(", ")}` : [heading, ...shown].join("\n- ");
}

function footer(sections: Section[], chosen: ChosenWordings, more: string): string {
  const counts = new Map<string, number>();
  for (const { noun, lines, omitted = 0 } of sections) {
    const missing = omitted + lines.filter((line) => !chosen.has(line)).length;
    if (noun && missing > 0) counts.set(noun, (counts.get(noun) ?? 0) + missing);
  }
  const parts = [...counts].map(([noun, count]) => plural(count, noun));
  const isShortened = [...chosen].some(([line, text]) => text !== line.wordings.at(-1)?.text);
  if (isShortened) parts.push("parts of quotations");
  return parts.length > 0 ? `Left out: ${parts.join(", ")}. ${more}`.trim() : "";
}
