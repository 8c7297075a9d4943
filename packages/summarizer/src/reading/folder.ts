import { oneLine, plural, tally } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";

const MAX_FILES = 150;

export interface FolderOutline {
  path: string;
  folders: { path: string; files: number }[];
  files: { path: string; lines: number; purpose: string | null }[];
  omitted: number;
}

/** Lists a folder's direct contents. If it holds nothing but one subfolder, that is listed instead. */
export function outlineFolder(map: CodeMap, folder: string): FolderOutline {
  const prefix = folder && `${folder}/`;
  const below = map.files.filter(({ path }) => path.startsWith(prefix));
  const { own = [], deeper = [] } = Object.groupBy(below, ({ path }) =>
    path.includes("/", prefix.length) ? "deeper" : "own",
  );
  const counts = tally(deeper.map(({ path }) => path.slice(0, path.indexOf("/", prefix.length) + 1)));
  const [only, another] = counts.keys();
  if (only && !another && own.length === 0) return outlineFolder(map, only.slice(0, -1));
  return {
    path: prefix || "./",
    folders: Array.from(counts, ([path, files]) => ({ path, files })),
    files: own.slice(0, MAX_FILES).map(({ path, content }) => {
      const { lines = 0, purpose = null } = map.db.outline(content) ?? {};
      return { path, lines, purpose };
    }),
    omitted: Math.max(0, own.length - MAX_FILES),
  };
}

export function renderFolder({ path, folders, files, omitted }: FolderOutline): string {
  const lines = [
    ...folders.map((it) => `${oneLine(it.path)} (${plural(it.files, "file")})`),
    ...files.map(
      (it) => `${oneLine(it.path)} (${plural(it.lines, "line")})${it.purpose ? `: ${it.purpose}` : ""}`,
    ),
    ...(omitted > 0 ? [`and ${plural(omitted, "more file")}; search finds them.`] : []),
  ];
  return lines.join("\n") || `${oneLine(path)} holds no indexed file.`;
}
