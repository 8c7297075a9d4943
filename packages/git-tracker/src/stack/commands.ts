// How a project is built and tested.
import type { Manifest } from "./manifests.ts";
import { COMMANDS, MARKERS, markedBy, TASKS } from "./tables.ts";

/** One folder of the project, with the names of the files right in it. */
export interface ScannedFolder {
  files: string[];
  read(name: string): string;
  /** Its package.json, and the frameworks that its manifests name. */
  npm: Manifest | undefined;
  frameworks: string[];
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

export function commandsIn(folder: ScannedFolder): string[] {
  const { files, npm, frameworks } = folder;
  const tools = markedBy(files, MARKERS.buildTools);
  const python = ["uv", "Poetry", "Pipenv"].find((tool) => tools.includes(tool))?.toLowerCase();
  const usual = COMMANDS.filter(
    ({ file, needs }) => files.some((name) => file.test(name)) && (!needs || frameworks.includes(needs)),
  );
  return [
    ...(npm ? scriptCommands(npm, tools) : []),
    ...targetCommands(folder, "make", MARKERS.buildTools.Make),
    ...targetCommands(folder, "just", MARKERS.buildTools.just),
    ...usual.flatMap(({ commands, wrapper }) =>
      commands.map((command) =>
        wrapper && files.includes(wrapper) ? command.replace(/^\w+/, `./${wrapper}`) : command,
      ),
    ),
    ...(frameworks.includes("pytest") ? [`${python ? `${python} run ` : ""}pytest`] : []),
  ];
}
