// Conversations that begin in a folder that holds several repositories.
import { appendFileSync, existsSync, rmSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { briefIn, Conversation, callTool, data, failure, project, text } from "@lorepin/feature-testkit";
import { type Folder, onFile, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

const VOUCHERS = "Add an endpoint that redeems vouchers";
const LOGIN = "Restyle the login page in teal";

async function acme(box: Sandbox) {
  const [api, web] = [await project(box, "acme/api"), await project(box, "acme/web")];
  return { api, web, parent: box.at("acme").with({ CLAUDE_PROJECT_DIR: box.at("acme").path }) };
}

const stored = (repo: Folder): string => Object.values(repo.at(".git/lorepin").snapshot()).join();

test("work reaches the repository that it changed, even if that comes late, and no word reaches another", async () => {
  using box = new Sandbox();
  const { api, web, parent } = await acme(box);
  const chat = new Conversation(parent).user(VOUCHERS).bash("cd web && npm test", "ok");
  chat.tool("TodoWrite", { todos: [{ content: "Redeem vouchers", status: "pending" }] }, { content: "ok" });
  await chat.hook("Stop");
  expect(await text(api, "brief")).not.toMatch(/voucher/i);
  const result = { type: "tool_result", tool_use_id: "toolu_3", content: "Written" };
  chat.tool("Write", { file_path: api.write("redeem.js", "1\n"), content: "1\n" });
  expect(await text(api, "brief")).not.toMatch(/voucher/i);
  await chat.user([result]).reply("The endpoint is in.").end();

  // The hook has stored it, so the transcript is no longer needed.
  await text(web, "brief");
  rmSync(chat.file);
  const brief = await text(api, "brief");
  expect(brief).toContain(VOUCHERS);
  expect(brief).toMatch(/ redeem\.js/);
  expect(stored(web)).not.toMatch(/voucher|redeem/i);
});

test("each repository is told its own request, files, checks, commits and branch", async () => {
  using box = new Sandbox();
  const { api, web, parent } = await acme(box);
  api.git("switch", "-c", "vouchers");
  const chat = new Conversation(parent);
  chat.branch = "teal";
  chat.user(LOGIN).write("web/login.css", "a {}\n").bash("cd web && npm run lint", "1 error", 1);
  chat.shell("cd web && git add -A && git commit -m 'Make it teal'").reply("The page is teal.");
  chat.bash("cd web && gh pr create", "https://example.com/acme/web/pull/7");
  chat.user(VOUCHERS).write("api/redeem.js", "1\n").write("compose.yml", "services:\n");
  chat.bash("cd api && npm test", "1 failed", 1).reply("One test fails.");
  chat.bash("cd api && npm run build && cd ../web && npm run build", "error TS1", 2);
  chat.tool("Bash", { command: "cd web && npm run e2e" });
  await setTimeout(1100);
  api.git("switch", "main");

  expect(await data(api, "brief")).toMatchObject({ handoff: null });
  api.git("switch", "vouchers");
  const ofApi = await data(api, "brief", { full: true });
  expect(ofApi.handoff).toMatchObject({
    branch: "vouchers",
    files: [{ path: "redeem.js" }],
    failures: [{ command: "npm test" }],
  });
  expect(ofApi.text).not.toMatch(/teal|login|lint|compose|pull|e2e|TS1/);
  const ofWeb = await data(web, "brief", { full: true });
  expect(ofWeb.handoff).toMatchObject({ branch: "main", commits: [{ subject: "Make it teal" }] });
  expect(ofWeb.text).toContain("pull/7");
  expect(ofWeb.text).not.toMatch(/voucher|redeem|npm test|One test/);
});

test("a request goes on to the next repository when the user only says to continue", async () => {
  using box = new Sandbox();
  const { api, parent } = await acme(box);
  new Conversation(parent)
    .user(VOUCHERS)
    .write("web/form.js", "1\n")
    .user("continue")
    .write("api/redeem.js", "1\n");
  expect(await text(api, "brief")).toContain(VOUCHERS);
});

test("a commit, or a subagent's edit, is a change too", async () => {
  using box = new Sandbox();
  const { api, web, parent } = await acme(box);
  new Conversation(parent).user(VOUCHERS).shell("git -C api commit --allow-empty -m Redeem");
  const lead = new Conversation(parent).user(LOGIN);
  const helper = new Conversation(parent).write("web/login.css", "a {}\n");
  box.run("sh", [
    "-c",
    'mkdir -p "$2" && mv "$1" "$2/agent-1.jsonl"',
    "sh",
    helper.file,
    lead.file.replace(/\.jsonl$/, "/subagents"),
  ]);
  expect((await data(api, "brief")).handoff).toMatchObject({ commits: [{ subject: "Redeem" }] });
  expect(await text(web, "brief")).toMatch(/login page[\s\S]*login\.css/);
});

function codex(box: Sandbox, cwd: string) {
  const file = box.home.write(
    `.codex/sessions/${new Date().toISOString().slice(0, 10).replaceAll("-", "/")}/r.jsonl`,
    "",
  );
  const add = (type: string, payload: object) =>
    appendFileSync(file, `${JSON.stringify({ timestamp: new Date(), type, payload })}\n`);
  const item = (it: object) => add("event_msg", { type: "item_completed", item: it });
  add("session_meta", { id: "c1", cwd });
  return {
    user: (words: string) => item({ type: "UserMessage", content: [{ type: "text", text: words }] }),
    edit: (path: string) =>
      item({ type: "FileChange", status: "completed", changes: { [path]: { type: "add", content: "1\n" } } }),
  };
}

function gemini(box: Sandbox, cwd: string) {
  box.home.write(".gemini/tmp/acme/.project_root", cwd);
  const file = box.home.write(
    ".gemini/tmp/acme/chats/session-1.jsonl",
    '{"sessionId":"g1","projectHash":"0"}\n',
  );
  const add = (message: object) =>
    appendFileSync(file, `${JSON.stringify({ timestamp: new Date(), ...message })}\n`);
  return {
    user: (words: string) => add({ id: "1", type: "user", content: [{ text: words }] }),
    edit(file_path: string) {
      const toolCalls = [
        { id: "3", name: "write_file", status: "success", args: { file_path, content: "1\n" } },
      ];
      add({ id: "2", type: "gemini", content: "", toolCalls });
    },
  };
}

test.each([codex, gemini])("so it is for %o, whose hooks never ran", async (client) => {
  using box = new Sandbox();
  const { api, web, parent } = await acme(box);
  const chat = client(box, parent.path);
  chat.user(VOUCHERS);
  for (const repo of [api, web]) expect(await briefIn(repo)).not.toContain(VOUCHERS);
  chat.edit(api.write("redeem.js", "1\n"));
  expect(await briefIn(api)).toMatch(/on branch main[\s\S]*redeems vouchers[\s\S]* redeem\.js/);
  await briefIn(web);
  expect(stored(web)).not.toMatch(/voucher|redeem/i);
});

test("an edit during a pause is no change, and a forgotten conversation stays forgotten", async () => {
  using box = new Sandbox();
  const { api, web, parent } = await acme(box);
  const chat = new Conversation(parent).user(VOUCHERS);
  await text(api, "pause");
  await chat.write("api/redeem.js", "1\n").write("web/form.js", "1\n").hook("Stop");
  await text(api, "resume");
  await text(web, "forget", { id: chat.id }, { yes: true });
  await chat.write("web/more.js", "1\n").end();
  for (const repo of [api, web]) expect(await text(repo, "brief")).not.toContain(VOUCHERS);
});

test("a new repository does not inherit what was done to an earlier one in its place", async () => {
  using box = new Sandbox();
  const { api, parent } = await acme(box);
  await new Conversation(parent).user(VOUCHERS).write("api/redeem.js", "1\n").end();
  rmSync(api.path, { recursive: true });
  await setTimeout(20);
  box.repo("acme/api", { "main.go": "package main\n" });
  await text(api, "init", { install: false, instructions: false });
  expect(await text(api, "brief")).not.toContain(VOUCHERS);
});

test("the hook, the command and the tool tell each repository's work, the latest first, with paths from the folder", async () => {
  using box = new Sandbox();
  const { api, web, parent } = await acme(box);
  const jobs = await project(box, "acme/services/jobs");
  box.repo("acme/untouched");
  new Conversation(api).user(VOUCHERS).write("redeem.js", "1\n");
  new Conversation(jobs).user("Retry the nightly export").write("retry.js", "1\n");
  new Conversation(web).user(`${LOGIN}. ${"Mind the contrast. ".repeat(500)}`).write("login.css", "a {}\n");
  for (const brief of [
    await briefIn(parent),
    await text(parent, "brief"),
    (await callTool(parent, "context")).text,
  ]) {
    expect(brief).toMatch(
      / web\/login\.css[\s\S]* services\/jobs\/retry\.js[\s\S]*vouchers[\s\S]* api\/redeem\.js/,
    );
    expect(brief).not.toContain("untouched");
    expect(brief.length).toBeLessThan(4000);
  }
});

test("a damaged store does not hide the other repositories, and the parent's deny rules hold", async () => {
  using box = new Sandbox();
  const { api, web, parent } = await acme(box);
  api.commit("Add doses", { "private/doses.js": "// TODO: double the asthma dose\n" });
  await data(api, "remember", { text: "Asthma doses double", about: ["private/doses.js"], pin: true });
  await data(api, "remember", { text: "Totals are whole cents", about: ["src/cart.js"], pin: true });
  expect(await briefIn(parent)).toContain("Asthma");
  parent.write(
    ".claude/settings.json",
    JSON.stringify({ permissions: { deny: ["Read(./api/private/**)"] } }),
  );
  web.write(".git/lorepin/store.db", "not a database, but long enough to have a header".repeat(9));
  for (const brief of [await briefIn(parent), await text(parent, "brief")]) {
    expect(brief).toContain("whole cents");
    expect(brief).not.toContain("Asthma");
  }
});

test("a cue comes from the repository that holds the file", async () => {
  using box = new Sandbox();
  const { api, parent } = await acme(box);
  await data(api, "remember", { text: "Totals are whole cents", about: ["src/cart.js"] });
  const chat = new Conversation(parent);
  expect(await chat.cue(onFile(parent, "web/src/cart.js"))).toBe("");
  expect(await chat.cue(onFile(parent, "api/src/cart.js"))).toContain("whole cents");
});

test("the home folder gets no brief from the hook, but its work still reaches a repository", async () => {
  using box = new Sandbox();
  const api = await project(box, "home/api");
  const chat = new Conversation(box.home).user(VOUCHERS).write("api/redeem.js", "1\n");
  expect(await chat.start()).toBe("");
  expect(await briefIn(api)).toContain(VOUCHERS);
});

test("init makes no repository around others, however deep they are", async () => {
  using box = new Sandbox();
  const { parent } = await acme(box);
  box.repo("acme/a/b/c/my jobs");
  const refused = await failure(parent, "init", { install: false });
  expect(refused.text).toMatch(/a\/b\/c\/my jobs, api, web\.\s+.*lorepin -C "a\/b\/c\/my jobs" init/);
  expect(existsSync(parent.at(".git").path)).toBe(false);
  expect((await failure(parent, "todo list")).text).toContain("lorepin -C api <command>");
});

test("init sees a repository in a folder that hooks skip, but not in a cache of dependencies", async () => {
  using box = new Sandbox();
  for (const [index, path] of ["vendor/x", ".hidden/x", "target", "Library"].entries()) {
    box.repo(`top${index}/${path}`);
    expect((await failure(box.at(`top${index}`), "init", { install: false })).text).toContain(path);
  }
  box.repo("app/node_modules/x");
  expect(await data(box.at("app"), "init", { install: false })).toMatchObject({ createdRepository: true });
});
