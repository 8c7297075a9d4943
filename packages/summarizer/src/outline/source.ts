import { redact } from "@lorepin/core-store";
import { isMarkdown, languageOf } from "../languages/registry.ts";
import { outlineAs } from "./code.ts";
import { outlineMarkdown } from "./markdown.ts";
import { emptyOutline, type Outline, withLineFeeds } from "./outline.ts";

/** Redacts an outline before it is stored, since a test title, a quoted key or a URL can hold a token. */
function withoutSecrets(outline: Outline): Outline {
  const isSuspect = (name: string): boolean =>
    /[\s"'`=]|:\/\//.test(name) || (name.length >= 20 && /\d/.test(name));
  const symbols = outline.symbols.filter(({ name }) => isSuspect(name));
  const imports = outline.imports.filter(({ from }) => isSuspect(from));
  const prose = [
    ...symbols.map(({ name }) => name),
    ...imports.map(({ from }) => from),
    ...outline.reexports.filter(isSuspect),
  ].join("\n");
  if (redact(prose) === prose) return outline;
  for (const symbol of symbols) symbol.name = redact(symbol.name);
  for (const symbol of outline.symbols)
    if (symbol.owner && isSuspect(symbol.owner)) symbol.owner = redact(symbol.owner);
  for (const imported of imports) imported.from = redact(imported.from);
  return { ...outline, reexports: outline.reexports.map((name) => (isSuspect(name) ? redact(name) : name)) };
}

/** Outlines a file's text. For an unknown language, the outline has only the line count. */
export async function outlineSource(path: string, saved: string, timeoutMs?: number): Promise<Outline> {
  const text = withLineFeeds(saved);
  if (isMarkdown(path)) return withoutSecrets(outlineMarkdown(text));
  const language = languageOf(path, text);
  return language
    ? withoutSecrets(await outlineAs(language, path, text, timeoutMs))
    : emptyOutline("text", text);
}
