// `<file>.summary`, in the format of ContextFS.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { ifExists, oneLine } from "@lorepin/core-store";
import { readWorktreeFile } from "@lorepin/core-store/files";
import { writeFileSync } from "atomically";
import type { CodeMap } from "../code-map.ts";
import { Relations, type Risk } from "../graph/relations.ts";
import { dependenciesOf, exportsOf, fullName, type Outline } from "../outline/outline.ts";
import { range } from "../outline/render.ts";
import type { Summary } from "./store.ts";

const MAX_ITEMS = 12;
const SIDECAR = /^Purpose:.*\nhash: ([0-9a-f]{16})\s*$/s;

export interface Sidecars {
  written: number;
  unchanged: number;
  /** Files of that name which are not in this format, and were left alone. */
  foreign: string[];
}

const commaList = (items: string[]): string => items.map(oneLine).join(", ") || "none";

function sidecarLines(outline: Outline, risk: Risk, summary: Summary | undefined): string[] {
  const symbols = outline.symbols.filter(({ isPublic, depth }) => isPublic && depth <= 1).slice(0, MAX_ITEMS);
  if (outline.language === "markdown") {
    const topics = summary?.points.length ? summary.points : symbols.map(({ name }) => name);
    return [
      `Purpose: ${outline.purpose ?? symbols[0]?.name ?? "none stated"}`,
      `Summary: ${summary?.text ?? outline.purpose ?? "none"}`,
      `Topics: ${commaList(topics)}`,
    ];
  }
  const logic = summary?.points.length
    ? summary.points
    : symbols.map((it) => `${oneLine(fullName(it))} (lines ${range(it)})`);
  return [
    `Purpose: ${summary?.text ?? outline.purpose ?? "none stated"}`,
    `Exports: ${commaList(exportsOf(outline))}`,
    `Dependencies: ${commaList(dependenciesOf(outline))}`,
    ...(logic.length > 0 ? ["Core logic:", ...logic.map((item) => `  - ${item}`)] : []),
    `Risk: ${risk.level}`,
  ];
}

/** `summaries` are by hash. */
export function writeSidecars(map: CodeMap, summaries: Map<string, Summary>): Sidecars {
  const [relations, hashes] = [new Relations(map), map.db.hashes()];
  const result: Sidecars = { written: 0, unchanged: 0, foreign: [] };
  for (const { path, content } of map.files) {
    const [outline, hash = "", name] = [map.db.outline(content), hashes.get(path), `${path}.summary`];
    if (!outline || outline.language === "text") continue;
    const summary = summaries.get(hash);
    const text = [
      ...sidecarLines(outline, relations.riskOf(path, outline.sensitive), summary),
      `hash: ${hash.slice(0, 16)}`,
    ].join("\n");
    const file = readWorktreeFile(map.root, name, 1024 * 1024);
    const before = "text" in file ? file.text.replaceAll("\r\n", "\n") : "";
    const beforeHash = before.match(SIDECAR)?.[1];
    // One that is still true and states another purpose is a model's work, which an outline would not better.
    const isBetter =
      beforeHash === hash.slice(0, 16) && !summary && before.split("\n", 1)[0] !== text.split("\n", 1)[0];
    if (!beforeHash && ifExists(() => lstatSync(join(map.root, name)))) result.foreign.push(name);
    else if (before === text || isBetter) result.unchanged++;
    else {
      writeFileSync(join(map.root, name), text, { fsync: false });
      result.written++;
    }
  }
  return result;
}
