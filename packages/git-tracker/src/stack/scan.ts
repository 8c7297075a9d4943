import { posix } from "node:path";
import { type Project, redact } from "@lorepin/core-store";
import { clip, oneLine, readWorktreeFile } from "@lorepin/core-store/internal";
import type { ProjectStack } from "@lorepin/project-state";
import { commandsIn } from "./commands.ts";
import { MANIFESTS, type Manifest } from "./manifests.ts";
import { FRAMEWORKS, LANGUAGES, MARKERS, markedBy, NOT_OWN } from "./tables.ts";

const MAX_BYTES = 1024 * 1024;
const MAX_LANGUAGES = 6;
/** Below this share of the source files, a language is a stray script. */
const MIN_SHARE = 0.03;

type ReadFile = (path: string) => string;
type ScannedManifest = Manifest & { path: string; frameworks: string[] };

function languagesOf(files: string[]): string[] {
  const byExtension = new Map(
    Object.entries(LANGUAGES).flatMap(([name, extensions]) =>
      extensions.split(" ").map((it) => [`.${it}`, name]),
    ),
  );
  const names = files.flatMap((path) => byExtension.get(posix.extname(path).toLowerCase()) ?? []);
  const [main, ...others] = [...Map.groupBy(names, (name) => name)]
    .filter(([, own]) => own.length >= names.length * MIN_SHARE)
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, MAX_LANGUAGES)
    .map(([name]) => name);
  // Only the main language is placed by size. Otherwise the order would change with every few files.
  return main ? [main, ...others.sort()] : [];
}

function readManifests(files: string[], read: ReadFile, problems: string[]): ScannedManifest[] {
  const names = files.map((path) => posix.basename(path));
  return MANIFESTS.flatMap((kind) =>
    files
      .filter((_path, index) => kind.file.test(names[index] ?? ""))
      .flatMap((path) => {
        try {
          const manifest = kind.read(read(path), path);
          const known = Object.entries(FRAMEWORKS[kind.ecosystem]);
          const frameworks = known.flatMap(([word, name]) =>
            manifest.dependencies.includes(word) ? [name] : [],
          );
          return [{ ...manifest, path, frameworks }];
        } catch (error) {
          problems.push(`${path} was left out of the scan: ${(error as Error).message.split("\n")[0]}`);
          return [];
        }
      }),
  );
}

/** The first sentence of the first paragraph that is prose, and not a title, a badge or a list. */
function readmeDescription(readme: string): string | undefined {
  const paragraphs = readme
    .slice(0, 20_000)
    .replace(/^```[\s\S]*?^```|^#.*/gm, "")
    .split(/\n[ \t\r]*\n/)
    .map((it) => it.replace(/^> ?/gm, "").trim());
  const prose = paragraphs
    .slice(0, 8)
    .find(
      (it) =>
        /^[*_`[]{0,2}\p{L}/u.test(it) &&
        !/^(?:[*_]{0,2}(?:Note|Warning|Important|NOTE|WARNING)\b|[=~-]{3}|\[.*\]:)/m.test(it),
    );
  return (
    prose &&
    oneLine(prose.replace(/\[([^\][]*)\](?:\([^()]*\)|\[\w*\])|\*\*|`/g, "$1")).split(
      /(?<=[.!?。]) (?=\P{Ll})/u,
    )[0]
  );
}

/** The commands of the root, or else those of the folders right below it, such as `backend` and `frontend`. */
function commandsOf(files: string[], manifests: ScannedManifest[], read: ReadFile): string[] {
  const byFolder = Map.groupBy(files, (path) => posix.dirname(path));
  const commandsAt = (folder: string): string[] => {
    const own = manifests.filter(({ path }) => posix.dirname(path) === folder);
    const names = (byFolder.get(folder) ?? []).map((path) => posix.basename(path));
    return commandsIn({
      files: names,
      read: (name) => read(posix.join(folder, name)),
      npm: own.find(({ path }) => posix.basename(path) === "package.json"),
      frameworks: [...own.flatMap(({ frameworks }) => frameworks), ...markedBy(names, MARKERS.frameworks)],
    });
  };
  const atRoot = commandsAt(".");
  if (atRoot.length > 0) return atRoot;
  const below = [...new Set(manifests.map(({ path }) => posix.dirname(path)))].filter((folder) =>
    /^\w[\w.-]*$/.test(folder),
  );
  return below.sort().flatMap((folder) => commandsAt(folder).map((command) => `cd ${folder} && ${command}`));
}

function firstText(values: unknown[], size: number): string | null {
  const text = values.find((value) => typeof value === "string" && value.trim() !== "");
  return typeof text === "string" ? clip(oneLine(redact(text)), size) : null;
}

/** Detects the stack from file names and manifests. `problems` names the manifests that are broken. */
export function scanStack(
  { location, exclusions }: Pick<Project, "location" | "exclusions">,
  all: string[],
): { stack: ProjectStack; problems: string[] } {
  const read: ReadFile = (path) => {
    if (exclusions?.(path)) return "";
    const file = readWorktreeFile(location.root, path, MAX_BYTES);
    return "text" in file ? file.text : "";
  };
  const files = all.filter((path) => !NOT_OWN.test(path));
  const atRoot = files.filter((path) => !path.includes("/"));
  const problems: string[] = [];
  const manifests = readManifests(files, read, problems);
  const own = manifests.filter(({ path }) => atRoot.includes(path));
  const readme = atRoot.find((path) => /^readme(?:\.(?:md|markdown|rst|txt))?$/i.test(path));
  const frameworks = [
    ...new Set([...manifests.flatMap((it) => it.frameworks), ...markedBy(files, MARKERS.frameworks)]),
  ];
  const names = own.map(({ name }) => name);
  const descriptions = [...own.map((it) => it.description), readme && readmeDescription(read(readme))];
  const stack: ProjectStack = {
    name: firstText(names, 100),
    description: firstText(descriptions, 300),
    languages: languagesOf(files),
    frameworks,
    buildTools: markedBy(files, MARKERS.buildTools),
    ci: markedBy(files, MARKERS.ci),
    infrastructure: markedBy(files, MARKERS.infrastructure),
    commands: commandsOf(files, manifests, read),
  };
  return { stack, problems };
}
