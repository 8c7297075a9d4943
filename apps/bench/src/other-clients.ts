// The start hook on a machine that has every client, each with many conversations of other projects, beside one with none.

import { createHash, randomUUID } from "node:crypto";
import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import { CLIENTS } from "@lorepin/clients";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { busyProject } from "./fixtures.ts";
import { compareWith, type Trial } from "./measure.ts";
import { startHookTrial } from "./speed.ts";

const CONVERSATIONS_EACH = 1000;
const PROJECTS = 200;
const YEAR_MS = 365 * 24 * 60 * 60 * 1000;

type Conversation = { id: string; cwd: string; slug: string; hash: string; at: number };

/** They are spread over a year, oldest first. */
const conversationsIn = (box: Sandbox): Conversation[] =>
  Array.from({ length: CONVERSATIONS_EACH }, (_, index) => {
    const cwd = box.folder(`others/project-${index % PROJECTS}`).path;
    const at = Math.round(Date.now() - YEAR_MS * (1 - index / CONVERSATIONS_EACH));
    const hash = createHash("md5").update(cwd).digest("hex");
    return { id: randomUUID(), cwd, slug: cwd.replace(/\W/g, "-"), hash, at };
  });

function writeTable(home: Folder, file: string, table: string, rows: SQLInputValue[][], more = ""): string {
  const path = home.write(file, "");
  using database = new DatabaseSync(path);
  database.exec(`PRAGMA journal_mode = WAL; CREATE TABLE ${table}; ${more}; BEGIN`);
  const insert = database.prepare(`INSERT INTO ${table.split(" ")[0]} VALUES (${rows[0]?.map(() => "?")})`);
  for (const row of rows) insert.run(...row);
  database.exec("COMMIT");
  return path;
}

/** Gives each client its conversations, with as much of each as is needed to tell whose it is. Returns OpenCode's database. */
function fill(box: Sandbox): string {
  const { home } = box;
  const all = conversationsIn(box);
  const write = (file: string, record: object): string => home.write(file, `${JSON.stringify(record)}\n`);
  for (const { id, cwd, slug, hash, at } of all) {
    const day = new Date(at).toISOString().slice(0, 10).replaceAll("-", "/");
    const said = { type: "user", uuid: id, sessionId: id, cwd };
    write(`.claude/projects/${slug}/${id}.jsonl`, { ...said, message: { content: "Hello" } });
    write(`.codex/sessions/${day}/rollout-${id}.jsonl`, { type: "session_meta", payload: { id, cwd } });
    home.write(`.gemini/tmp/${hash}/.project_root`, cwd);
    write(`.gemini/tmp/${hash}/chats/session-${id}.jsonl`, { sessionId: id, projectHash: hash });
    write(`.cursor/projects/${slug.slice(1)}/agent-transcripts/${id}/${id}.jsonl`, { role: "user" });
    write(`.config/Code/User/workspaceStorage/${hash}/workspace.json`, { folder: `file://${cwd}` });
    write(`.config/Code/User/workspaceStorage/${hash}/chatSessions/${id}.jsonl`, {
      kind: 0,
      v: { requests: [] },
    });
    const start = { type: "session.start", parentId: null, data: { sessionId: id, context: { cwd } } };
    write(`.copilot/session-state/${id}/events.jsonl`, start);
    write(`.pi/agent/sessions/-${slug}--/${id}.jsonl`, { type: "session", id, cwd });
    write(`.qwen/projects/${slug}/chats/${id}.jsonl`, { ...said, message: { parts: [] } });
    write(`.cline/data/sessions/${id}/${id}.json`, { cwd });
    write(`.cline/data/sessions/${id}/${id}.messages.json`, { sessionId: id, messages: [] });
  }
  const places = all.map(({ id, cwd }) => [id, cwd]);
  writeTable(home, ".copilot/session-store.db", "sessions (id PRIMARY KEY, cwd)", places);
  const topLevel = (mark: SQLInputValue): SQLInputValue[][] => places.map((place) => [...place, mark]);
  writeTable(
    home,
    ".cline/data/db/sessions.db",
    "sessions (session_id PRIMARY KEY, cwd, is_subagent)",
    topLevel(0),
  );
  const headers = all.map(({ id, cwd, hash, at }) => {
    const workspaceIdentifier = { uri: { scheme: "file", path: cwd } };
    return [id, hash, 0, at, JSON.stringify({ workspaceIdentifier })];
  });
  writeTable(
    home,
    ".config/Cursor/User/globalStorage/state.vscdb",
    "composerHeaders (composerId PRIMARY KEY, workspaceId, isSubagent, recency, value)",
    headers,
    "CREATE TABLE cursorDiskKV (key UNIQUE, value)",
  );
  return writeTable(
    home,
    ".local/share/opencode/opencode.db",
    "session (id PRIMARY KEY, directory, parent_id)",
    topLevel(null),
  );
}

function projectIn(box: Sandbox): Folder {
  const project = busyProject(box, 2000, { events: 1000 });
  project.lorepin("brief");
  return project;
}

export async function otherClients(): Promise<void> {
  using plain = new Sandbox();
  using crowded = new Sandbox();
  console.error(
    `Making ${CONVERSATIONS_EACH} conversations in ${PROJECTS} other projects for each of ${CLIENTS.length} clients.`,
  );
  const opencodeFile = fill(crowded);
  const [alone, among] = [projectIn(plain), projectIn(crowded)];
  for (const { id } of CLIENTS) among.lorepin("install", id, "--yes");
  const startHook = startHookTrial(among);
  const afterOtherWork: Trial = () => {
    {
      using database = new DatabaseSync(opencodeFile);
      database
        .prepare("INSERT INTO session VALUES (?, ?, NULL)")
        .run(randomUUID(), crowded.at("others/project-0").path);
    }
    return startHook();
  };
  let starts = 0;
  // A variable that could move a client's files has all of them searched again, as a new day does.
  const firstOfDay: Trial = () => startHookTrial(among.with({ BENCH_HOME: String(++starts) }))();
  const bare = { name: "the hook with Claude Code alone", trial: startHookTrial(alone) };
  await compareWith(bare, [
    ["Start hook, every client", 1.03, startHook],
    ["Start hook, after OpenCode ran elsewhere", undefined, afterOtherWork],
  ]);
  await compareWith(bare, [["Start hook, the first of a day", undefined, firstOfDay]]);
}
