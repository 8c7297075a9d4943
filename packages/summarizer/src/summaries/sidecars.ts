// Writes a `<file>.summary` beside each file, in the format of ContextFS.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { ifExists, oneLine, readWorktreeFile } from "@lorepin/core-store/internal";
import { writeFileSync } from "atomically";
import type { CodeMap } from "../code-map.ts";
import { type FileRisk, Relations } from "../graph/relations.ts";
import { dependenciesOf, exportsOf, fullName, type Outline } from "../outline/outline.ts";
import { formatRange } from "../outline/render.ts";
import type { FileSummary } from "./store.ts";

const MAX_ITEMS = 12;
const SIDECAR = /^Purpose:.*\nhash: ([0-9a-f]{16})\s*$/s;

export interface SidecarReport {
  written: number;
  unchanged: number;
  /** Existing `.summary` files that are in another format, and were not overwritten. */
  foreign: string[];
}

const commaList = (items: string[]): string => items.map(oneLine).join(", ") || "none";

function sidecarLines(outline: Outline, risk: FileRisk, summary: FileSummary | undefined): string[] {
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
    : symbols.map((it) => `${oneLine(fullName(it))} (lines ${formatRange(it)})`);
  return [
    `Purpose: ${summary?.text ?? outline.purpose ?? "none stated"}`,
    `Exports: ${commaList(exportsOf(outline))}`,
    `Dependencies: ${commaList(dependenciesOf(outline))}`,
    ...(logic.length > 0 ? ["Core logic:", ...logic.map((item) => `  - ${item}`)] : []),
    `Risk: ${risk.level}`,
  ];
}

/** Writes the sidecars that are missing or outdated. `summaries` is keyed by content hash. */
export function writeSidecars(map: CodeMap, summaries: Map<string, FileSummary>): SidecarReport {
  const [relations, hashes] = [new Relations(map), map.db.hashes()];
  const result: SidecarReport = { written: 0, unchanged: 0, foreign: [] };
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
    // An up-to-date sidecar with a different purpose was written by a model, and is better than an outline.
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
