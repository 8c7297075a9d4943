// Vue, Svelte and Astro files, whose scripts are read as TypeScript. Their markup and styles have no symbols.
import { typescript } from "./javascript.ts";
import type { Language } from "./language.ts";

const ATTRIBUTES = `(?:"[^"]{0,500}"|'[^']{0,500}'|[^"'<>]){0,500}`;
/** Matches Astro's front matter, a script, or a comment, which can hold a script that is not in use. */
const PARTS = new RegExp(
  String.raw`^\s*---(?<front>[\s\S]*?)\n---|<script(?<attributes>\s${ATTRIBUTES})?(?<!/)>(?<script>[\s\S]*?)(?:</script|$)|<!--[\s\S]*?(?:-->|$)`,
  "dg",
);
const NOT_CODE = /\btype=["'](?!module|text\/(?:java|type)script)/;

/** Keeps the line breaks, and the width of the last line, so that the code after it stays in its place. */
function blank(text: string): string {
  const lines = text.split("\n");
  return "\n".repeat(lines.length - 1) + " ".repeat(lines.at(-1)?.length ?? 0);
}

export interface Script {
  start: number;
  end: number;
  /** The file that `<script src="…">` loads. */
  source?: string;
}

/** Finds where a component's scripts are. */
export const scriptsIn = (text: string): Script[] =>
  [...text.matchAll(PARTS)].flatMap(({ groups: { attributes = "" } = {}, indices }) => {
    const range = indices?.groups?.front ?? indices?.groups?.script;
    const source = attributes.match(/\ssrc=["']([^"'\n\\]+)/)?.[1];
    return range && !NOT_CODE.test(attributes) ? { start: range[0], end: range[1], source } : [];
  });

function scriptsOf(text: string): string {
  let [code, position] = ["", 0];
  for (const { start, end, source } of scriptsIn(text)) {
    code +=
      blank(text.slice(position, start)) + (source ? `import "${source}";` : "") + text.slice(start, end);
    position = end;
  }
  return code + blank(text.slice(position));
}

const component = (grammar: string): Language => ({
  ...typescript,
  grammars: { vue: grammar, svelte: grammar, astro: grammar },
  interpreters: undefined,
  codeIn: scriptsOf,
  hasTextFingerprint: true,
});

export const components = component("typescript");
export const jsxComponents = component("tsx");
