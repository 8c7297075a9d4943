// Reads the Markdown of a shared hand-off. People edit it, so any part may be missing, reworded or new.
import { badFile, oneLine } from "@lorepin/core-store/internal";

/** What the comment at the top claims. Anyone who can commit may have written it. */
export interface SharedHeader {
  branch?: string;
  author?: string;
  /** When it was shared, in ISO 8601. */
  shared?: string;
  /** The commit that was checked out then. */
  commit?: string;
  /** The files whose edits were not committed then. */
  uncommitted: string[];
}

/** The paragraphs, list items and blocks of code under one heading. */
export interface SharedPart {
  heading: string;
  blocks: string[];
}

export interface SharedDocument {
  header: SharedHeader;
  title: string;
  parts: SharedPart[];
}

export const HEADER_START = "<!-- Lorepin hand-off";
/** The headings that Lorepin writes. */
export const HEADINGS = {
  goodbye: "Goodbye message",
  focus: "Focus",
  goal: "Goal",
  requests: "Also asked for",
  plan: "Plan",
  state: "State",
  todos: "Left to do",
  failing: "Failing",
  passed: "Passed after the last edit",
  commits: "Commits",
  files: "Files",
};

/** Lorepin's own spelling of a heading, if it is one of those. */
export const knownHeading = (heading: string): string | undefined =>
  Object.values(HEADINGS).find((it) => it.toLowerCase() === heading.toLowerCase());

export const blocksUnder = ({ parts }: Pick<SharedDocument, "parts">, heading: string): string[] =>
  parts.flatMap((it) => ((knownHeading(it.heading) ?? it.heading) === heading ? it.blocks : []));

const FENCE = /^[ \t>]{0,12}(`{3,}(?=[^`]*$)|~{3,})/;
const ITEM = /^ ?(?:[-*+]|\d{1,3}[.)])\s/;

function parseHeader(text: string): SharedHeader {
  const start = text.indexOf(HEADER_START);
  const lines = start < 0 ? [] : text.slice(start, text.indexOf("-->", start)).split("\n");
  const values = (name: string): string[] =>
    lines
      .map((it) => it.trim())
      .filter((it) => it.startsWith(`${name}:`))
      .map((it) => it.slice(name.length + 1).trim())
      .map((it) => it.replace(/%(?:25|3C|3E)/g, decodeURIComponent));
  return {
    branch: values("branch")[0],
    author: values("author")[0],
    shared: values("shared").find((it) => /^\d{4}-\d\d-\d\d[\d:.TZ+-]*$/.test(it) && Date.parse(it) > 0),
    commit: values("commit").find((it) => /^[0-9a-f]{7,64}$/.test(it)),
    uncommitted: values("uncommitted"),
  };
}

/** Splits a text into lines, but keeps each block of code whole. Comments go, since a reviewer does not see them. */
function visibleLines(text: string): string[] {
  const lines: string[] = [];
  let [fence, isInComment] = ["", false];
  for (const raw of text.split("\n")) {
    const mark = raw.match(FENCE)?.[1];
    if (fence) {
      const isEnd = mark?.startsWith(fence) && raw.trimEnd().endsWith(mark);
      lines[lines.length - 1] += `\n${isEnd ? "```" : raw}`;
      if (isEnd) fence = "";
    } else if (mark && !isInComment) {
      fence = mark;
      lines.push("```");
    } else {
      const whole: string = isInComment ? `<!--${raw}` : raw;
      isInComment = false;
      const shown = whole.replace(/\\.|`[^`]*`|<!--.*?(-->|$)/g, (found, end?: string) => {
        isInComment = end === "";
        return end === undefined ? found : "";
      });
      lines.push(shown.replace(/^[ >]*> ?/, ""));
    }
  }
  return lines;
}

/** Takes out the backslashes that keep text from being read as Markdown. */
const unescaped = (line: string): string =>
  line.replace(/\\([!-/:-@[-`{-~])|(`+).*?\2/g, (found, sign?: string) => sign ?? found);

export function parseShared(text: string, file: string): SharedDocument {
  if (/^<{7} /m.test(text) && /^>{7} /m.test(text))
    throw badFile(`${file} has the markers of a merge conflict.`, "Resolve the conflict in it.");
  let part: SharedPart = { heading: "", blocks: [] };
  const parts = [part];
  let [title, isOpen] = ["", false];
  for (const line of visibleLines(text)) {
    const { blocks } = part;
    const isRule = /^ {0,3}(?:-{3,}|={3,})\s*$/.test(line);
    const isUnderline = isRule && isOpen && !/\n|^- /.test(blocks.at(-1) ?? "");
    const [, signs, words] = line.match(/^ {0,3}(#{1,6})\s(.*)/) ?? [];
    const named = isUnderline ? blocks.pop() : words && unescaped(words);
    const isCode = line.startsWith("```");
    if (named) {
      const heading = oneLine(named).replace(/(?::| #+)$/, "");
      const isTitle = (signs === "#" || (isUnderline && line.includes("="))) && parts.length === 1;
      if (isTitle) title = heading;
      part = { heading: isTitle ? "" : heading, blocks: [] };
      parts.push(part);
    } else if (isCode) blocks.push(line);
    else if (ITEM.test(line)) blocks.push(unescaped(line.replace(/^ ?[-*+]\s+/, "- ")).trim());
    else if (line.trim() && !isRule)
      blocks.push((isOpen ? `${blocks.pop()}\n` : "") + unescaped(line).trim());
    isOpen = !named && !isCode && !isRule && line.trim() !== "";
  }
  return { header: parseHeader(text), title, parts: parts.filter(({ blocks }) => blocks.length > 0) };
}
