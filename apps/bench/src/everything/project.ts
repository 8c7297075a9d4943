// A clone of a real repository, with the memory that some months of work would leave. The work is made up, on its real files.
import { createHash } from "node:crypto";
import { extname } from "node:path";
import { requireLocation } from "@lorepin/core-store";
import { openLorepin } from "@lorepin/sdk";
import { withCodeMap } from "@lorepin/summarizer";
import { ClaudeSession, type Folder, type Sandbox } from "@lorepin/testkit";

const CONVERSATIONS = 60;
const TURNS = 8;
const NOTES = 200;
const TODOS = 30;
const REPORT = "I changed it and its callers, and left the public names as they were.\n".repeat(8);

/** A function or method whose name no other symbol of its file has, with its first line. */
export interface Sample {
  path: string;
  name: string;
  line: number;
}

export interface BenchProject {
  repo: Folder;
  /** Returns another function each time. */
  sample(): Sample;
}

const hashOf = (text: string): string => createHash("sha256").update(text).digest("hex");

/** Functions of the repository's main language, in an order that looks random. */
const samplesOf = (repo: Folder): Promise<Sample[]> =>
  withCodeMap(requireLocation(repo.path), { env: repo.env }, ({ files, db }) => {
    const all = files.flatMap(({ path, content }) =>
      Array.from(Map.groupBy(db.outline(content)?.symbols ?? [], ({ name }) => name).values())
        .flatMap((namesakes) => (namesakes.length === 1 ? namesakes : []))
        .filter(({ kind, isNested }) => !isNested && (kind === "function" || kind === "method"))
        .map(({ name, start }) => ({ path, name, line: start })),
    );
    const byLanguage = [...Map.groupBy(all, ({ path }) => extname(path)).values()];
    const [main = []] = byLanguage.sort((a, b) => b.length - a.length);
    const keyed = new Map(main.map((it) => [hashOf(it.name), it]));
    return [...keyed.keys()].sort().map((key) => keyed.get(key) as Sample);
  });

/** Adds a turn: a request, a read, an edit that adds an empty line, a test run and a reply. */
export function addTurn(session: ClaudeSession, repo: Folder, { path, name }: Sample): void {
  const file_path = repo.at(path).path;
  const before = repo.read(path);
  session.user(`Make ${name} handle an empty input, and keep its signature.`);
  session.tool("Read", { file_path }, { content: before.slice(0, 20_000) });
  repo.write(path, `${before}\n`);
  const end = before.slice(-200);
  session.tool("Edit", { file_path, old_string: end, new_string: `${end}\n` }, { content: "Updated" });
  session.bash("make test", "ok - a test that passes\n".repeat(100)).reply(REPORT);
}

export async function makeProject(box: Sandbox, source: string): Promise<BenchProject> {
  box.git("clone", "--quiet", "--bare", "--shared", source, "origin.git");
  box.git("clone", "--quiet", "--shared", "origin.git", "project");
  const repo = box.at("project");
  repo.git("checkout", "--quiet", "-B", "main");
  repo.git("push", "--quiet", "--set-upstream", "origin", "main");
  repo.write(".claude/settings.json", JSON.stringify({ permissions: { deny: ["Read(./.env)"] } }));
  repo.lorepin("init", "--no-install");
  repo.lorepin("install", "claude-code", "--yes");
  repo.lorepin("index");
  const samples = await samplesOf(repo);
  let taken = 0;
  const sample = (): Sample => samples[taken++ % samples.length] as Sample;
  for (let number = CONVERSATIONS; number > 0; number--) {
    const session = new ClaudeSession(repo, { daysAgo: (number - 1) / 3 });
    for (let turn = 0; turn < TURNS; turn++) addTurn(session, repo, sample());
    if (number % 10 === 1) session.shell('git add --all && git commit --message "Handle empty inputs"');
    session.end();
  }
  const { run } = await openLorepin({ cwd: repo.path, env: repo.env });
  for (let number = 0; number < NOTES; number++) {
    const { path, name } = sample();
    await run("remember", {
      text: `Callers rely on ${name} to keep the order.`,
      about: [`${path}#${name}`],
      share: true,
    });
  }
  for (let number = 0; number < TODOS; number++) await run("todo add", { text: `Test ${sample().name}` });
  await run("rules add", { text: "Never edit the generated files." });
  await run("related", { index: true });
  repo.commit("Share the notes");
  repo.git("pack-refs", "--all");
  return { repo, sample };
}
