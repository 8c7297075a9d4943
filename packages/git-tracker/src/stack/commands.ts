// How a project is built and tested.
import { posix } from "node:path";
import { MIN_SHARE, type ProjectFiles } from "./files.ts";
import { testFrameworksOf } from "./frameworks.ts";
import type { Manifest } from "./manifest-readers.ts";
import type { FoundManifest } from "./manifests.ts";
import { MARKERS, markedBy } from "./tables.ts";

interface UsualCommands {
  file: RegExp;
  commands: string[];
  /** The manifest must name one of these dependencies. */
  needs?: string[];
  /** A script that replaces the program. */
  wrapper?: string;
  /** The program refuses to choose between several such files. */
  isAmbiguous?: boolean;
}

/** The commands that come with a manifest. */
const COMMANDS: UsualCommands[] = [
  { file: /^Cargo\.toml$/, commands: ["cargo build", "cargo test"] },
  { file: /^go\.mod$/, commands: ["go build ./...", "go test ./..."] },
  { file: /^pom\.xml$/, commands: ["mvn verify"], wrapper: "mvnw" },
  {
    file: /^(?:build|settings)\.gradle(?:\.kts)?$/,
    commands: ["gradle build", "gradle test"],
    wrapper: "gradlew",
  },
  { file: /\.(?:[cf]sproj|slnx?)$/, commands: ["dotnet build", "dotnet test"], isAmbiguous: true },
  { file: /^mix\.exs$/, commands: ["mix test"] },
  { file: /^Package\.swift$/, commands: ["swift build", "swift test"] },
  { file: /^pubspec\.yaml$/, commands: ["flutter test"], needs: ["flutter_test"] },
  { file: /^Gemfile$/, commands: ["bundle exec rspec"], needs: ["rspec", "rspec-rails"] },
];

/** The scripts and targets worth naming, in this order. */
const TASKS = ["dev", "start", "build", "test", "lint", "typecheck", "check", "format", "fmt"];

/** One folder of the project, with the names of the files right in it. */
interface ScannedFolder {
  files: string[];
  read(name: string): string;
  manifests: FoundManifest[];
  tools: string[];
}

function scriptCommands({ scripts = [], packageManager }: Manifest, buildTools: string[]): string[] {
  const named = String(packageManager).match(/^(npm|pnpm|yarn|bun)@/)?.[1];
  const runner =
    named ?? ["pnpm", "Yarn", "Bun"].find((tool) => buildTools.includes(tool))?.toLowerCase() ?? "npm";
  // `bun test` is Bun's own runner, and npm has short forms for two scripts only.
  const needsRun = (task: string): boolean =>
    runner === "bun" || (runner === "npm" && !/^(?:test|start)$/.test(task));
  return TASKS.filter((task) => scripts.includes(task)).map(
    (task) => `${runner} ${needsRun(task) ? "run " : ""}${task}`,
  );
}

function targetCommands(
  { files, read }: ScannedFolder,
  program: string,
  marker: RegExp | undefined,
): string[] {
  const text = files
    .filter((name) => marker?.test(name))
    .map(read)
    .join("\n");
  return TASKS.filter((task) => new RegExp(`^@?${task}(?: [^:=\\n]*)?:(?!=)`, "m").test(text)).map(
    (task) => `${program} ${task}`,
  );
}

/** A folder without a lock file of its own belongs to the workspace at the root. */
function toolsFor(names: string[], rootNames: string[]): string[] {
  const hasLockFile = names.some((name) => /[.-]lockb?\b/.test(name));
  return markedBy(hasLockFile ? names : [...names, ...rootNames], MARKERS.buildTools);
}

function commandsIn(folder: ScannedFolder): string[] {
  const { files, manifests, tools } = folder;
  const npm = manifests.find(({ ecosystem }) => ecosystem === "npm");
  const python = ["uv", "Poetry", "Pipenv"].find((tool) => tools.includes(tool))?.toLowerCase();
  const isMentioned = (name: string): boolean => manifests.some(({ mentioned }) => mentioned.includes(name));
  const usual = COMMANDS.filter(({ file, needs, isAmbiguous }) => {
    const count = files.filter((name) => file.test(name)).length;
    return (isAmbiguous ? count === 1 : count > 0) && (!needs || needs.some(isMentioned));
  });
  return [
    ...(npm ? scriptCommands(npm, tools) : []),
    ...targetCommands(folder, "make", MARKERS.buildTools.Make),
    ...targetCommands(folder, "just", MARKERS.buildTools.just),
    ...usual.flatMap(({ commands, wrapper }) =>
      commands.map((command) =>
        wrapper && files.includes(wrapper) ? command.replace(/^\w+/, `./${wrapper}`) : command,
      ),
    ),
    ...(testFrameworksOf(manifests, files).includes("pytest")
      ? [`${python ? `${python} run ` : ""}pytest`]
      : []),
  ];
}

/** The commands of the root, or else those of the folders right below it, such as `backend` and `frontend`. */
export function commandsOf(files: ProjectFiles, manifests: FoundManifest[]): string[] {
  const byFolder = Map.groupBy(files.own, (path) => posix.dirname(path));
  const namesIn = (folder: string): string[] =>
    (byFolder.get(folder) ?? []).map((path) => posix.basename(path));
  const commandsAt = (folder: string): string[] =>
    commandsIn({
      files: namesIn(folder),
      read: (name) => files.read(posix.join(folder, name)),
      manifests: manifests.filter((it) => it.folder === folder),
      tools: toolsFor(namesIn(folder), namesIn(".")),
    });
  const atRoot = commandsAt(".");
  if (atRoot.length > 0) return atRoot;
  const below = manifests
    .filter(
      ({ folder, ecosystem }) =>
        /^\w[\w.-]*$/.test(folder) && files.shareOf([folder], ecosystem) >= MIN_SHARE,
    )
    .map(({ folder }) => folder);
  return [...new Set(below)]
    .sort()
    .flatMap((folder) => commandsAt(folder).map((command) => `cd ${folder} && ${command}`));
}
