import { redact } from "@lorepin/core-store";
import { clip, oneLine } from "@lorepin/core-store/internal";
import MarkdownIt, { type Token } from "markdown-it";
import { type CodeSymbol, emptyOutline, type Outline } from "./outline.ts";
import { firstSentence } from "./purpose.ts";

const FRONT_MATTER = /^---[ \t]*\r?\n.*?\n(?:---|\.\.\.)[ \t]*(?=\r?\n|$)/s;

let parser: InstanceType<typeof MarkdownIt> | undefined;

/** Strips the markup, unless the text holds a secret that redaction might no longer recognise without it. */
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

/** Lists link targets: the path for links within the repository, and only the host for others. */
function linkTargets(tokens: Token[]): string[] {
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
  // Carriage returns are removed, because only markdown-it would count a lone one as a line break.
  const tokens = parser.parse(
    front.replace(/[^\n]/g, "") + text.slice(front.length).replaceAll("\r", ""),
    {},
  );
  const outline = emptyOutline("markdown", text);
  const symbols = headingsOf(tokens, outline.lines);
  const opening = tokens
    .slice(0, 30)
    .flatMap(({ type, level }, index) =>
      type === "paragraph_open" && level === 0 ? plainText(tokens[index + 1]) : [],
    );
  const described = front.match(/^description: *["']?(.*?)["']?\r?$/m)?.[1] ?? "";
  const purpose = firstSentence([described, ...opening].join("\n\n"));
  return { ...outline, purpose, symbols, imports: linkTargets(tokens).map((from) => ({ from })) };
}
