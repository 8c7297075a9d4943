import { c, cpp } from "./c.ts";
import { components, jsxComponents } from "./components.ts";
import { csharp } from "./csharp.ts";
import { dart } from "./dart.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript, typescript } from "./javascript.ts";
import { kotlin } from "./kotlin.ts";
import type { Language } from "./language.ts";
import { php } from "./php.ts";
import { notebook, python } from "./python.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { shell } from "./shell.ts";
import { swift } from "./swift.ts";

export const CODE_LANGUAGES: Language[] = [
  typescript,
  javascript,
  python,
  go,
  rust,
  java,
  c,
  cpp,
  csharp,
  ruby,
  php,
  shell,
  kotlin,
  swift,
  dart,
  // These have the name of the language that they hold, so they come after it.
  components,
  notebook,
];

const flow: Language = { ...typescript, name: "javascript", grammars: { js: "tsx" } };

const BY_EXTENSION = new Map(
  CODE_LANGUAGES.flatMap((language) =>
    Object.keys(language.grammars).map((extension) => [extension, language] as const),
  ),
);

const extensionOf = (path: string): string => path.match(/[^/]\.([^./]+)$/)?.[1]?.toLowerCase() ?? "";

export { isMarkdown } from "./paths.ts";

/** Detects the language from the extension, or else from the file name or the shebang line. */
export function languageOf(path: string, text = ""): Language | undefined {
  const extension = extensionOf(path);
  // Flow's types are much like TypeScript's.
  if (/^[cm]?jsx?$/.test(extension) && text.slice(0, 1000).includes("@flow")) return flow;
  if (extension === "vue" && /<script\b[^<>]{0,200}\blang=["'][jt]sx/.test(text)) return jsxComponents;
  if (extension) return BY_EXTENSION.get(extension);
  const byName = CODE_LANGUAGES.find(({ fileNames }) => fileNames?.test(path));
  if (byName) return byName;
  const shebang = text.match(/^#!.{0,200}/)?.[0];
  return shebang ? CODE_LANGUAGES.find(({ interpreters }) => interpreters?.test(shebang)) : undefined;
}

export const grammarOf = ({ grammars }: Language, path: string): string =>
  grammars[extensionOf(path)] ?? Object.values(grammars)[0] ?? "";
