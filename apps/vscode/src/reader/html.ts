// Builds HTML in which every text is escaped, unless it is `Html` already.
import MarkdownIt from "markdown-it";

export class Html {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Content = Html | string | number | false | null | undefined | Content[];

const markdown = new MarkdownIt({ html: false, linkify: false, breaks: true });
const { escapeHtml } = markdown.utils;

function sourceOf(content: Content): string {
  if (content instanceof Html) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  return content === false ? "" : escapeHtml(String(content ?? ""));
}

export const html = (parts: TemplateStringsArray, ...contents: Content[]): Html =>
  new Html(parts.map((part, at) => part + sourceOf(contents[at])).join(""));

// A stored text may come from any web page that an agent read, so its links and images only show their addresses.
const address = (url: unknown): string =>
  html` <span class="dim">(${markdown.normalizeLinkText(String(url))})</span>`.source;
const { rules } = markdown.renderer;
rules.link_open = () => "";
rules.link_close = (tokens, at) =>
  tokens[at]?.markup === "autolink"
    ? ""
    : address(tokens.findLast(({ type }, it) => it < at && type === "link_open")?.attrGet("href"));
rules.image = (tokens, at) =>
  html`Image: ${tokens[at]?.content}`.source + address(tokens[at]?.attrGet("src"));

export const formatted = (text: string): Html => new Html(markdown.render(text));
