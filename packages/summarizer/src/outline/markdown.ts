import { clip, oneLine, redact } from "@lorepin/core-store";
import MarkdownIt, { type Token } from "markdown-it";
import { bareOutline, type CodeSymbol, type Outline } from "./outline.ts";
import { firstSentence } from "./purpose.ts";

const FRONT_MATTER = /^---[ \t]*\r?\n.*?\n(?:---|\.\.\.)[ \t]*(?=\r?\n|$)/s;

let parser: InstanceType<typeof MarkdownIt> | undefined;

/** Without markup, unless it holds a secret: taking the markup away could hide that from the redaction. */
function plainText({ content: raw = "", children }: Partial<Token> = {}): string {
  const redacted = /[\\<*`[]/.test(raw) ? redact(raw.slice(0, 3000)) : raw.slice(0, 3000);
  if (redacted !== raw.slice(0, 3000)) return redacted;
  return (children ?? [])
    .map(({ type, content }) =>
      type === "softbreak" ? "\n" : /^(?:text|code_inline)$/.test(type) ? content : "",
    )
    .join("");
}

function headingsOf(tokens: Token[], lines: number): CodeSymbol[] {
  const headings: CodeSymbol[] = [];
  const open: { level: string; heading: CodeSymbol }[] = [];
  for (const [index, { type, tag: level, map, level: nesting }] of tokens.entries()) {
    if (type !== "heading_open" || !map || nesting > 0) continue;
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.heading.end = map[0];
      open.pop();
    }
    const name = clip(oneLine(plainText(tokens[index + 1])), 120);
    const heading = {
      name,
      kind: "heading",
      start: map[0] + 1,
      end: lines,
      isPublic: true,
      depth: open.length,
    };
    headings.push(heading);
    open.push({ level, heading });
  }
  return headings;
}

/** Links within the repository by path, and others by their site alone. */
function linksOf(tokens: Token[]): string[] {
  const targets = tokens
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => (token.type === "link_open" ? String(token.attrGet("href")) : []))
    .map((href) =>
      URL.canParse(href) ? new URL(href).host && `https://${new URL(href).host}` : href.replace(/[#?].*/, ""),
    );
  return [...new Set(targets)].filter(Boolean);
}

export function outlineMarkdown(text: string): Outline {
  parser ??= Object.assign(new MarkdownIt({ html: true }), { normalizeLink: (link: string) => link });
  const front = text.match(FRONT_MATTER)?.[0] ?? "";
  // A lone carriage return would count as a line here, and nowhere else.
  const tokens = parser.parse(
    front.replace(/[^\n]/g, "") + text.slice(front.length).replaceAll("\r", ""),
    {},
  );
  const outline = bareOutline("markdown", text);
  const symbols = headingsOf(tokens, outline.lines);
  const opening = tokens
    .slice(0, 30)
    .flatMap(({ type, level }, index) =>
      type === "paragraph_open" && level === 0 ? plainText(tokens[index + 1]) : [],
    );
  const described = front.match(/^description: *["']?(.*?)["']?\r?$/m)?.[1] ?? "";
  const purpose = firstSentence([described, ...opening].join("\n\n"));
  return { ...outline, purpose, symbols, imports: linksOf(tokens).map((from) => ({ from })) };
}
