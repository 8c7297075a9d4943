import { spawn } from "node:child_process";
import { once } from "node:events";
import { briefIn, data, openLorepin, run } from "@lorepin/feature-testkit";
import { Sandbox, SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { guessedChain } from "../src/triggers/chain.ts";
import {
  automated,
  automation,
  command,
  fire,
  linesOf,
  listener,
  log,
  onEvent,
  outcomesOf,
  runDue,
  runsOf,
  statusOf,
} from "./helpers.ts";

const HOSTILE = `$(touch ../a); \`touch ../b\` ' " {{type}} <!channel> & \\n`;
const deploy = onEvent("deploy");

test("a command gets the event through its environment and input, and its output is kept without secrets", async () => {
  using box = new Sandbox();
  const { text, value } = SECRETS["a GitHub token"];
  const repo = await automated(box, [
    automation(
      "save",
      deploy,
      command(
        'printf %s "$LOREPIN_EVENT_MESSAGE" > ../message; cat > ../event; echo "{{message}} $TOKEN"; echo bad >&2',
      ),
    ),
    automation("log", deploy, {
      type: "write_event",
      event_type: "Shipped",
      message: "{{data.env}}: {{message}}{{data.constructor}}",
    }),
  ]);
  await log(repo, "deploy", HOSTILE, { data: ["env=prod"] });
  await fire(repo.with({ TOKEN: text }));
  expect(await runsOf(repo, "save")).toMatchObject([
    { outcome: "ok", output: "{{message}} [redacted]\nbad" },
  ]);
  expect([box.read("message"), JSON.parse(box.read("event"))]).toMatchObject([
    HOSTILE,
    { type: "deploy", message: HOSTILE, data: { env: "prod" } },
  ]);
  expect([linesOf(box, "a"), linesOf(box, "b")]).toEqual([[], []]);
  expect(await data(repo, "activity", { type: "shipped" })).toMatchObject([
    { message: `prod: ${HOSTILE}`, source: "automation" },
  ]);
  expect(Object.values(box.snapshot()).join()).not.toContain(value);
});

test("a notification reaches the desktop through notify-send, and a webhook in Slack's form, as text", async () => {
  using box = new Sandbox();
  const address = `unix:path=${box.path}/bus`;
  const desktop = box.with({ DBUS_SESSION_BUS_ADDRESS: address });
  const start = (program: string, ...args: string[]) => {
    const child = spawn(program, args, { env: desktop.env });
    return { child, [Symbol.dispose]: () => void child.kill() };
  };
  using bus = start("dbus-daemon", "--session", `--address=${address}`, "--print-address");
  await once(bus.child.stdout, "data");
  using _server = start(
    "/usr/bin/python3",
    "-m",
    "dbusmock",
    "--session",
    "--template",
    "notification_daemon",
    "-l",
    box.at("shown").path,
  );
  await expect.poll(() => desktop.run("notify-send", ["Ready?"]).status, { timeout: 60_000 }).toBe(0);
  await using slack = await listener();
  const repo = await automated(box, {
    monitoring: { notify: { webhook_url: slack.url } },
    automations: [automation("tell", deploy, { type: "send_notification", message: "-{{message}}" })],
  });
  await log(repo, "deploy", "<!channel> & $(id) \\n");
  await fire(repo.with(desktop.env));
  expect(await runsOf(repo, "tell")).toMatchObject([
    { outcome: "ok", output: expect.stringContaining("Shown on the desktop.") },
  ]);
  expect(slack.requests.map(({ body }) => body)).toEqual([
    { text: "shop: -&lt;!channel&gt; &amp; $(id) \\n" },
  ]);
  expect(box.read("shown")).toContain('"shop" "-&lt;!channel&gt; &amp; $(id) \\n"');
});

test("sync_obsidian fills the user's vault, and says so if there is none", async () => {
  using box = new Sandbox();
  const repo = await automated(box, [automation("mirror", deploy, { type: "sync_obsidian" })]);
  await data(repo, "remember", { text: "Amounts are integer cents" });
  await log(repo, "deploy", "First");
  await fire(repo);
  expect((await runsOf(repo, "mirror"))[0]?.output).toContain("No vault is named");
  await data(repo, "config set", { key: "obsidian.vault", value: box.folder("vault").path });
  await log(repo, "deploy", "Second");
  await fire(repo);
  expect(await outcomesOf(repo, "mirror")).toEqual(["failed", "ok"]);
  expect(Object.values(box.at("vault").snapshot()).join()).toContain("Amounts are integer cents");
});

test("one that keeps failing is paused, shown in status and the brief, and can be resumed", async () => {
  using box = new Sandbox();
  const repo = await automated(box, [
    automation("smoke", deploy, command("echo no luck; test -f ../fixed")),
    automation("watch", onEvent("automation_paused")),
  ]);
  for (const n of [1, 2, 3, 4, 5]) await log(repo, "deploy", `Number ${n}`);
  expect((await fire(repo)).failed).toBe(true);
  expect([await outcomesOf(repo, "smoke"), await outcomesOf(repo, "watch")]).toEqual([
    ["failed", "failed", "failed"],
    ["ok"],
  ]);
  for (const text of [await statusOf(repo), await briefIn(repo), (await run(repo, "doctor")).text])
    expect(text).toMatch(/smoke.*failed 3 times in a row: no luck/);
  box.write("fixed", "");
  await data(repo, "automation resume", { id: "smoke" });
  await log(repo, "deploy", "After");
  expect((await fire(repo)).failed).toBe(false);
  expect((await runsOf(repo, "smoke")).slice(3)).toMatchObject([
    { outcome: "ok", event: { message: "After" } },
  ]);
  expect(await statusOf(repo)).not.toContain("paused");
});

test.each([
  ["by its event", onEvent("ping"), { type: "write_event", event_type: "ping" }, 5],
  ["by queuing a task", onEvent(["ping", "dispatch_created"]), { type: "dispatch_agent" }, 5],
  [
    "by a commit",
    onEvent(["ping", "commit"]),
    command('git commit -q --allow-empty -m "Again $(date +%N)"'),
    10,
  ],
  [
    "by an edit",
    { type: "file_change", pattern: "*.txt", debounce_seconds: 0 },
    command("echo again >> a.txt"),
    10,
  ],
  [
    "by a removal",
    { type: "file_change", pattern: "*.txt", debounce_seconds: 0 },
    command("rm a.txt || touch a.txt"),
    10,
  ],
])("one that triggers itself %s is stopped, and shown in status", async (_how, trigger, action, most) => {
  using box = new Sandbox();
  const repo = await automated(box, [automation("loop", trigger, action)]);
  await log(repo, "ping", "First");
  repo.write("a.txt", "first\n");
  for (const _twice of [1, 2]) await runDue(repo);
  expect(await outcomesOf(repo, "loop")).toEqual([...Array(most).fill("ok"), "capped"]);
  expect(await statusOf(repo)).toContain(
    "loop: capped just now. Not run: automations keep setting each other off",
  );
});

test("an edit in the last millisecond of a command counts as that command's", async () => {
  using box = new Sandbox();
  const repo = await automated(box, [automation("edit", deploy, command("true"))]);
  await log(repo, "deploy", "First");
  await runDue(repo);
  const endedAt = Date.parse((await runsOf(repo, "edit"))[0].endedAt);
  using project = (await openLorepin({ cwd: repo.path, env: repo.env })).openProject();
  expect(guessedChain(project.store, endedAt + 0.9)).toBe(0.5);
  expect(guessedChain(project.store, endedAt + 1)).toBe(0);
});

test("a chain is counted through the tasks that it queues", async () => {
  using box = new Sandbox();
  const repo = await automated(box, [
    automation("again", onEvent(["deploy", "dispatch_completed"]), { type: "dispatch_agent" }),
  ]);
  await log(repo, "deploy", "First");
  for (const _ of [1, 2, 3, 4, 5]) {
    await fire(repo);
    const { claim } = await data(repo, "dispatch take");
    await data(repo, "dispatch complete", { claim, result: "Done" });
  }
  await fire(repo);
  expect(await outcomesOf(repo, "again")).toEqual([...Array(5).fill("ok"), "capped"]);
});

test("the values of the env file and of named variables are in no output, whatever they look like", async () => {
  using box = new Sandbox();
  const repo = await automated(box, {
    monitoring: { notify: { webhook_url_env: "HOOK" } },
    automations: [automation("trace", { type: "manual" }, command("echo $HOOK /$(basename $HOOK) $WORDS"))],
  });
  box.home.write(".config/lorepin/env", "\ufeffWORDS=plain-old-words\r\n");
  const { output } = await data(repo.with({ HOOK: "http://127.0.0.1:1/hush-hush" }), "automation run", {
    id: "trace",
  });
  expect(output).toBe("[redacted] [redacted] [redacted]");
});

test("a long output keeps its start and its end, even on one line", async () => {
  using box = new Sandbox();
  const repo = await automated(box, [
    automation(
      "flood",
      { type: "manual" },
      command("printf start; yes . | head -c 400000 | tr -d '\\n'; printf end"),
    ),
  ]);
  expect((await data(repo, "automation run", { id: "flood" })).output).toMatch(
    /^start\.{4000,5000}… \.{4000,5000}end$/,
  );
});
