import { locate, openProject } from "@lorepin/core-store";
import { briefIn, Conversation, callTool, data, project, runHookFrom, shop } from "@lorepin/feature-testkit";
import { beforeToolCues, InjectionLog, promptCues, subagentCues } from "@lorepin/session-memory/internal";
import { type Folder, onFile, Sandbox, SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { notes } from "../src/index.ts";
import { rulesIn, said } from "./helpers.ts";

const CLIENT = "from now on never touch the generated client";

/** Calls the sources of a moment and delivers their cues, as a hook does. */
async function tell(point, repo: Folder, { id: session }: { id: string }, { agent = "", ...details } = {}) {
  using project = openProject(locate(repo.path), { env: repo.env, features: [notes] });
  const onError = (error: unknown) => expect.unreachable(String(error));
  const moment = {
    project,
    session,
    agent,
    timeLimit: { deadline: Date.now() + 60_000 },
    onError,
    ...details,
  };
  const sources = await point.loadAll([notes]);
  const cues = (await Promise.all(sources.map((source) => source(moment)))).flat();
  const delivered = new InjectionLog(project.store).deliver(moment, cues);
  const textFor = (isUser: boolean) =>
    delivered.flatMap(({ isForUser = false, text }) => (isForUser === isUser ? text : [])).join("\n");
  return { user: textFor(true), agent: textFor(false) };
}

const atPrompt = (repo: Folder, chat: Conversation, prompt = "Go on.") =>
  tell(promptCues, repo, chat, { prompt });
const SILENCE = { user: "", agent: "" };

async function started(repo: Folder) {
  const chat = new Conversation(repo);
  await chat.start();
  return chat;
}

test("the user is told once of a rule in their prompt, and other open conversations get it", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const [chat, other] = [await started(repo), await started(repo)];
  const told = await atPrompt(repo, chat, `Fix the total, and ${CLIENT}`);
  const [{ id }] = await data(repo, "rules list");
  expect(told.agent).toBe("");
  expect(told.user).toMatch(new RegExp(`^Picked up the rule “${CLIENT}”.*lorepin rules drop ${id}`));
  chat.user(`Fix the total, and ${CLIENT}`).reply("Done.");
  await chat.hook("Stop");
  expect(await atPrompt(repo, chat)).toEqual(SILENCE);
  expect(await atPrompt(repo, other)).toEqual({ user: "", agent: expect.stringContaining(CLIENT) });
  expect(await atPrompt(repo, other)).toEqual(SILENCE);
  expect(await atPrompt(repo, await started(repo))).toEqual(SILENCE);

  await data(repo, "rules promote", { id });
  const lifted = await atPrompt(repo, chat, "you can edit the generated client now");
  expect(lifted).toEqual({
    user: expect.stringMatching(/ended the rule.*still read it in AGENTS.md/),
    agent: "",
  });
  expect((await atPrompt(repo, other)).agent).toBe(`The rule “${CLIENT}” no longer applies.`);
});

test("the user hears of rules from transcripts and from agents, and not of their own", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = await started(repo);
  await said(repo, "Never log tokens.").end();
  expect(await atPrompt(repo, chat)).toEqual({
    user: expect.stringContaining("Never log tokens."),
    agent: expect.stringContaining("Never log tokens."),
  });
  await data(repo, "rules add", { text: "Be brief" });
  await callTool(repo, "remember", { rule: "add", text: "Use pnpm" });
  expect((await atPrompt(repo, chat)).user).toMatch(/^An agent added the rule “Use pnpm”[^\n]*$/);
});

test("a notice waits for a client that can show it", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const payload = new Conversation(repo).payload("beforeSubmitPrompt", {
    prompt: CLIENT,
    cursor_version: "3.20",
  });
  expect(await runHookFrom(repo, "cursor", payload)).toBe("");
  expect((await atPrompt(repo, await started(repo))).user).toContain(`Picked up the rule “${CLIENT}”`);
});

test("the user is told once that a rule was replaced, even if the new one has ended too", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = await started(repo);
  await data(repo, "rules add", { text: "Use pnpm" });
  await said(repo, "Always use yarn.").user("Forget the yarn rule.").end();
  expect((await atPrompt(repo, chat)).user).toMatch(
    /^“Always use yarn.” replaces the rule “Use pnpm”[^\n]*$/,
  );
  await data(repo, "rules add", { text: "Use jest" });
  await data(repo, "rules add", { text: "Use mocha" });
  expect((await atPrompt(repo, chat, "switch to vitest from now on")).user).toMatch(
    /^Picked up .*\n.* replaces the rule “Use mocha”[^\n]*$/,
  );
  expect((await atPrompt(repo, chat)).user).toBe("");
});

test("a prompt makes no rule if a script or another agent sent it, or during a pause, and none with a secret", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = await started(repo);
  expect(await atPrompt(repo.with({ CLAUDE_CODE_ENTRYPOINT: "sdk-cli" }), chat, CLIENT)).toEqual(SILENCE);
  await atPrompt(repo, chat, CLIENT);
  chat.user(CLIENT, { origin: { kind: "peer" } }).reply("Noted.");
  expect(await rulesIn(repo)).toEqual([]);
  const [secret] = Object.values(SECRETS);
  expect((await atPrompt(repo, chat, `Never commit ${secret.value}`)).user).toContain(
    "Never commit [redacted]",
  );
  await data(repo, "pause");
  await atPrompt(repo, chat, "Never use yarn.");
  expect(await briefIn(repo)).not.toContain("yarn");
});

test("a subagent gets whole rules in about 600 characters", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const chat = await started(repo);
  expect(await tell(subagentCues, repo, chat, { agent: "a" })).toEqual(SILENCE);
  for (const n of [1, 2, 3]) await data(repo, "rules add", { text: `${n} ${"lange Regel ".repeat(18)}` });
  await atPrompt(repo, chat, CLIENT);
  const { agent } = await tell(subagentCues, repo, chat, { agent: "a" });
  expect(agent).toMatch(new RegExp(`Follow them:\n- “${CLIENT}”\n- “3 .*Regel”\n- “2 .*Regel”\n1 more rule`));
  expect(agent.length).toBeLessThan(650);
});

test("a rule is told before a tool touches what it names", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const cases: [rule: string, touches: string[], spares: string[]][] = [
    [
      CLIENT,
      ["src/generated/client.ts", "$ sed -i s/a/b/ api/generatedClient.go"],
      ["src/client.ts", "$ ls"],
    ],
    ["Never edit the lockfile", ["pnpm-lock.yaml"], ["src/clock.ts"]],
    [
      "Ändere nie vendor/ oder *.pb.go",
      ["vendor/a/b.c", "api/x.pb.go", "$ rm -r vendor/a"],
      ["src/vendors.ts"],
    ],
    [
      "don't ever push to main",
      ["$ git add . && git -C . push"],
      ["$ grep push a.js", "$ git status", "push.js"],
    ],
    ["always run the linter before committing", ["$ git commit -m x"], ["$ git log"]],
    ["Always use pnpm", ["$ npm install"], ["$ node a.js"]],
    ["Nunca ejecutes `terraform apply`", ["$ cd infra; terraform apply -auto-approve"], ["$ terraform plan"]],
    ["never use --no-verify", ["$ git commit --no-verify"], ["$ git commit"]],
    ["stop adding comments", [], ["$ git add .", "src/comments.ts"]],
    ["never use `git add -A`", ["$ git add -A"], ["$ git add a.js"]],
    [
      "never run git push --force or git add .",
      ["$ git push origin --force", "$ git add ."],
      ["$ git push", "$ git add a.js"],
    ],
    ["always use `git commit -s`", ["$ git commit -m x"], ["$ git log"]],
  ];
  let agents = 0;
  for (const [text, touches, spares] of cases) {
    const { id } = await data(repo, "rules add", { text });
    for (const it of [...touches, ...spares]) {
      const use = it.startsWith("$ ")
        ? { command: it.slice(2), cwd: repo.path }
        : { files: [repo.at(it).path], isEdit: true };
      const { agent } = await tell(beforeToolCues, repo, { id: "s" }, { agent: `a${agents++}`, use });
      expect(agent.includes(text), `${text}: ${it}`).toBe(touches.includes(it));
    }
    await data(repo, "rules drop", { id });
  }
});

test("an agent hears a rule on a file once, before or after the tool", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  said(repo, "Never edit src/cart.js.");
  const [first, second] = [await started(repo), await started(repo)];
  const use = { files: [repo.at("src/cart.js").path], isEdit: true };
  expect((await tell(beforeToolCues, repo, first, { use })).agent).toContain("Never edit src/cart.js.");
  expect(await first.cue(onFile(repo, "src/cart.js"))).toBe("");
  expect(await second.cue(onFile(repo, "src/cart.js"))).toContain("Never edit src/cart.js.");
  expect(await tell(beforeToolCues, repo, second, { use })).toEqual(SILENCE);
});
