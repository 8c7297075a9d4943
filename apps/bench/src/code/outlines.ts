// How small outlines are, and whether they name what the compilers find.
import { basename } from "node:path";
import { requireLocation } from "@lorepin/core-store";
import { describe, Relations, readSource, renderDescription, withCodeMap } from "@lorepin/summarizer";
import type { Folder } from "@lorepin/testkit";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { median } from "../measure.ts";
import { report } from "../report.ts";
import { pythonNames, scriptExports } from "./oracles.ts";

interface Measured {
  corpus: string;
  source: number;
  outline: number;
  expected: number;
  missing: string[];
}

const tokens = (text: string): number => countTokens(text, { disallowedSpecial: new Set() });

/** The text is what `lorepin outline` prints. It is made here, since a process for each file would take minutes. */
function measure(repo: Folder): Promise<Measured[]> {
  return withCodeMap(requireLocation(repo.path), { env: repo.env }, async (map) => {
    const relations = new Relations(map);
    const python = pythonNames(
      map.root,
      map.files.map(({ path }) => path).filter((path) => /\.pyi?$/.test(path)),
    );
    const all: Measured[] = [];
    for (const { path } of map.files) {
      const source = readSource(map.root, path);
      if (typeof source === "string") throw new Error(`${path} is ${source}.`);
      const description = describe(source, await map.outline(source), relations);
      // Plain text has no outline, and would only flatter the saving.
      if (description.language === "text") continue;
      const text = renderDescription(description);
      const expected = new Set(
        /\.[cm]?[jt]sx?$/.test(path) ? scriptExports(path, source.text) : python[path],
      );
      // Below the first lines, where a name could stand by chance.
      const named = new Set(
        text.replace(/^.*?(?=^(?:Also exports|Symbols)|$(?![\s\S]))/ms, "").match(/[\p{L}\p{N}_$]+/gu),
      );
      const missing = [...expected].filter((name) => !named.has(name)).map((name) => `${path}#${name}`);
      all.push({
        corpus: basename(repo.path),
        source: tokens(source.text),
        outline: tokens(text),
        expected: expected.size,
        missing,
      });
    }
    return all;
  });
}

const total = (files: Measured[], key: "source" | "outline" | "expected"): number =>
  files.reduce((sum, file) => sum + file[key], 0);
const saving = (files: Measured[]): number => 100 * (1 - total(files, "outline") / total(files, "source"));

export async function outlines(repos: Folder[]): Promise<void> {
  const files: Measured[] = [];
  for (const repo of repos) files.push(...(await measure(repo)));
  const each = Array.from(
    Map.groupBy(files, ({ corpus }) => corpus),
    ([corpus, own]) => `${corpus} ${saving(own).toFixed(0)}`,
  );
  const percent = { unit: "%", digits: 1 };
  report({
    name: "Outlines, smaller than their sources",
    value: saving(files),
    ...percent,
    atLeast: 88,
    detail: each.join(", "),
  });
  report({
    name: "The same for the median file",
    value: median(files.map((file) => (file.source ? saving([file]) : 0))),
    ...percent,
    detail: `${files.length} files`,
  });
  const [expected, missing] = [total(files, "expected"), files.flatMap((file) => file.missing)];
  const detail = `${expected - missing.length} of ${expected} ${missing.slice(0, 5).join(" ")}`;
  report({
    name: "Public top-level names in the outline",
    value: 100 * (1 - missing.length / expected),
    ...percent,
    atLeast: 99,
    detail,
  });
}
