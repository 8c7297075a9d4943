// Formats a reply. The library only splits the text into tokens, and each becomes an element here. Stored text is
// therefore never parsed as markup, and an image is never fetched.

import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { CodeBlock } from "./code.tsx";
import { Scroller } from "./common.tsx";

const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  "#39": "'",
  nbsp: "\u00a0",
};

const decode = (text: string): string =>
  text.replace(/&(amp|lt|gt|quot|#39|nbsp);/g, (all, name) => ENTITIES[name] ?? all);

/** Only a web address becomes a link. Any other target, such as a file's path, is shown after the words. */
function link({ href, text }: Tokens.Link | Tokens.Image, words: ComponentChildren): ComponentChildren {
  if (!/^https?:\/\//i.test(href)) return [words, href.endsWith(text) && text ? "" : ` (${href})`];
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {text ? words : href}
    </a>
  );
}

function list({ ordered, start, items }: Tokens.List): JSX.Element {
  const rows = items.map((item, index) => <li key={index}>{render(item.tokens)}</li>);
  return ordered ? <ol start={Number(start)}>{rows}</ol> : <ul>{rows}</ul>;
}

function table({ header, rows }: Tokens.Table): JSX.Element {
  const row = (cells: Tokens.TableCell[]): JSX.Element => (
    <tr>
      {cells.map(({ header: isHeader, text, tokens, align }, index) => {
        const Cell = isHeader && text ? "th" : "td";
        return (
          <Cell key={index} class={align ?? undefined}>
            {render(tokens)}
          </Cell>
        );
      })}
    </tr>
  );
  return (
    <Scroller label="A table">
      <table>
        <thead>{row(header)}</thead>
        <tbody>{rows.map(row)}</tbody>
      </table>
    </Scroller>
  );
}

function element(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "paragraph":
      return <p>{render(token.tokens)}</p>;
    // A reply's headings are not the page's, and would break its outline.
    case "heading":
      return <p class={token.depth <= 2 ? "title large" : "title"}>{render(token.tokens)}</p>;
    case "text":
      return token.tokens ? render(token.tokens) : decode(token.text);
    case "escape":
      return token.text;
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return <token.type>{render(token.tokens)}</token.type>;
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return <CodeBlock label="Code" lines={token.text.split("\n").map((text) => ({ text }))} />;
    case "link":
      return link(token, render(token.tokens));
    case "image":
      return link(token, `[image: ${token.text}]`);
    case "list":
      return list(token);
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "table":
      return table(token);
    case "br":
    case "hr":
      return <token.type />;
    case "space":
      return null;
    case "html":
      return token.block ? <p class="text">{token.raw.trimEnd()}</p> : token.raw;
    default:
      return token.raw;
  }
}

const render = (tokens: Token[]): ComponentChildren => (tokens as MarkedToken[]).map(element);

function format(text: string): ComponentChildren {
  try {
    return render(Lexer.lex(text, { gfm: true, breaks: true }));
  } catch (error) {
    // Thousands of nested quotations overflow the stack. The text is then shown as it was written.
    if (error instanceof RangeError) return <p class="text">{text}</p>;
    throw error;
  }
}

export const Markdown = ({ text }: { text: string }): JSX.Element => (
  <div class="markdown">{useMemo(() => format(text), [text])}</div>
);
