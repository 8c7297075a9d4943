// Each action, against a real daemon.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { CLI, Sandbox, SECRETS, startScriptedModel } from "@lorepin/testkit";
import { expect, test } from "vitest";
import {
  automated,
  automation,
  command,
  eventually,
  linesOf,
  listener,
  onEvent,
  outcomesOf,
  pass,
  runsOf,
  startDaemon,
  statusOf,
} from "./automation-helpers.ts";
import { briefIn, json, remember } from "./helpers.ts";

const HOSTILE = `$(touch ../a); \`touch ../b\` ' " {{type}} <!channel> & \\n`;
const deploy = onEvent("deploy");

test("a command gets the event through its environment and input, and its output is kept without secrets", async () => {
  using box = new Sandbox();
  const { text, value } = SECRETS["a GitHub token"];
  const repo = automated(box, [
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
  await using _ = await startDaemon(box.with({ TOKEN: text }));
  repo.lorepin("log", "deploy", HOSTILE, "--data", "env=prod");
  await eventually(() => runsOf(repo, "save")).toMatchObject([
    { outcome: "ok", output: "{{message}} [redacted]\nbad" },
  ]);
  expect([box.read("message"), JSON.parse(box.read("event"))]).toMatchObject([
    HOSTILE,
    { type: "deploy", message: HOSTILE, data: { env: "prod" } },
  ]);
  expect([linesOf(box, "a"), linesOf(box, "b")]).toEqual([[], []]);
  await eventually(() => json(repo, "activity", "--type", "shipped")).toMatchObject([
    { message: `prod: ${HOSTILE}`, source: "automation" },
  ]);
  expect(Object.values(box.snapshot()).join()).not.toContain(value);
});

test("a webhook gets the event as JSON, is tried again after a passing failure only, and its address stays secret", async () => {
  using box = new Sandbox();
  await using flaky = await listener([503, 429]);
  await using wrong = await listener([404]);
  await using silent = await listener(["hang"]);
  const hook = (id: string, action: object, more = {}) =>
    automation(id, deploy, { type: "call_webhook", ...action }, more);
  const repo = automated(box, [
    hook("flaky", { url_env: "HOOK_URL", headers_env: { "X-Key": "HOOK_KEY" } }),
    hook("wrong", { url: `${wrong.url}/hook` }),
    hook("silent", { url: silent.url }, { timeout_seconds: 2 }),
    hook("unset", { url_env: "NO_SUCH_URL" }),
  ]);
  await using daemon = await startDaemon(
    box.with({ HOOK_URL: `${flaky.url}/hush-hush`, HOOK_KEY: "open-sesame" }),
  );
  repo.lorepin("log", "deploy", HOSTILE);
  await eventually(() => ["flaky", "wrong", "silent", "unset"].flatMap((id) => outcomesOf(repo, id))).toEqual(
    ["ok", "failed", "timed_out", "failed"],
  );
  const sent = {
    path: "/hush-hush",
    body: { automation_id: "flaky", project: "shop", event: { type: "deploy", message: HOSTILE } },
  };
  const headers = {
    "x-key": "open-sesame",
    "content-type": "application/json",
    "idempotency-key": flaky.requests[0].headers["idempotency-key"],
  };
  expect(flaky.requests).toMatchObject(Array(3).fill({ ...sent, headers }));
  expect([wrong.requests.length, runsOf(repo, "unset")[0].output]).toEqual([
    1,
    expect.stringContaining("NO_SUCH_URL is not set"),
  ]);
  expect(Object.values(box.snapshot()).join() + daemon.said()).not.toMatch(/hush-hush|open-sesame/);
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
  await eventually(() => desktop.run("notify-send", ["Ready?"]).status).toBe(0);
  await using slack = await listener();
  const repo = automated(box, {
    monitoring: { notify: { webhook_url: slack.url } },
    automations: [automation("tell", deploy, { type: "send_notification", message: "-{{message}}" })],
  });
  await using _ = await startDaemon(desktop);
  repo.lorepin("log", "deploy", "<!channel> & $(id) \\n");
  await eventually(() => runsOf(repo, "tell")).toMatchObject([
    { outcome: "ok", output: expect.stringContaining("Shown on the desktop.") },
  ]);
  expect(slack.requests.map(({ body }) => body)).toEqual([
    { text: "shop: -&lt;!channel&gt; &amp; $(id) \\n" },
  ]);
  expect(box.read("shown")).toContain('"shop" "-&lt;!channel&gt; &amp; $(id) \\n"');
});

test("sync_obsidian fills the user's vault, and says so if there is none", async () => {
  using box = new Sandbox();
  const repo = automated(box, [automation("mirror", deploy, { type: "sync_obsidian" })]);
  remember(repo, "Amounts are integer cents");
  await using _ = await startDaemon(box);
  repo.lorepin("log", "deploy", "First");
  await eventually(() => runsOf(repo, "mirror")[0]?.output).toContain("No vault is named");
  repo.lorepin("config", "set", "obsidian.vault", box.folder("vault").path);
  repo.lorepin("log", "deploy", "Second");
  await eventually(() => outcomesOf(repo, "mirror")).toEqual(["failed", "ok"]);
  expect(Object.values(box.at("vault").snapshot()).join()).toContain("Amounts are integer cents");
});

test("one that keeps failing is paused, shown in status and the brief, and can be resumed", async () => {
  using box = new Sandbox();
  const repo = automated(box, [
    automation("smoke", deploy, command("echo no luck; test -f ../mended")),
    automation("watch", onEvent("automation_paused")),
  ]);
  for (const n of [1, 2, 3, 4, 5]) repo.lorepin("log", "deploy", `Number ${n}`);
  expect((await pass(box)).status).toBe(1);
  expect([outcomesOf(repo, "smoke"), outcomesOf(repo, "watch")]).toEqual([
    ["failed", "failed", "failed"],
    ["ok"],
  ]);
  for (const text of [statusOf(repo), briefIn(repo), repo.cli("doctor").stdout])
    expect(text).toMatch(/smoke.*failed 3 times in a row: no luck/);
  box.write("mended", "");
  repo.lorepin("automation", "resume", "smoke");
  repo.lorepin("log", "deploy", "After");
  expect((await pass(box)).status).toBe(0);
  expect(runsOf(repo, "smoke").slice(3)).toMatchObject([{ outcome: "ok", event: { message: "After" } }]);
  expect(statusOf(repo)).not.toContain("paused");
});

test("one that hangs is stopped with all that it started, and holds no other up; a server that one leaves lives on", async () => {
  using box = new Sandbox();
  const nap = `sleep 8${process.pid}`;
  const repo = automated(box, [
    automation("hang", deploy, command(`${nap} & echo begun; ${nap}`), { timeout_seconds: 2 }),
    automation("block", deploy, command("until test -f ../served; do sleep 0.1; done")),
    automation("serve", deploy, command("(sleep 3; echo still here; echo yes > ../served) &")),
  ]);
  await using _ = await startDaemon(box);
  repo.lorepin("log", "deploy", "Go");
  await eventually(() => ["hang", "block", "serve"].flatMap((id) => outcomesOf(repo, id))).toEqual([
    "timed_out",
    "ok",
    "ok",
  ]);
  expect(statusOf(repo)).toContain("hang: timed out just now. begun | It was stopped after 2 s.");
  expect(repo.run("ps", ["-eo", "args"]).stdout).not.toContain(nap);
});

test.each([
  ["by its event", onEvent("ping"), { type: "write_event", event_type: "ping" }, 5],
  ["through the command line", onEvent("ping"), command(`node ${CLI} log ping again`), 5],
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
  const repo = automated(box, [automation("loop", trigger, action)]);
  repo.lorepin("log", "ping", "First");
  repo.write("a.txt", "first\n");
  for (const _twice of [1, 2]) await pass(box);
  expect(outcomesOf(repo, "loop")).toEqual([...Array(most).fill("ok"), "capped"]);
  expect(statusOf(repo)).toContain("loop: capped just now. Not run: automations keep setting each other off");
});

test("a chain is counted through the tasks that it queues", async () => {
  using box = new Sandbox();
  const repo = automated(box, [
    automation("again", onEvent(["deploy", "dispatch_completed"]), { type: "dispatch_agent" }),
  ]);
  repo.lorepin("log", "deploy", "First");
  for (const _ of [1, 2, 3, 4, 5]) {
    await pass(box);
    repo.lorepin("dispatch", "complete", json(repo, "dispatch", "take").claim, "Done");
  }
  await pass(box);
  expect(outcomesOf(repo, "again")).toEqual([...Array(5).fill("ok"), "capped"]);
});

test("the values of the env file and of named variables are in no output, whatever they look like", async () => {
  using box = new Sandbox();
  const repo = automated(box, {
    monitoring: { notify: { webhook_url_env: "HOOK" } },
    automations: [automation("trace", { type: "manual" }, command("echo $HOOK /$(basename $HOOK) $WORDS"))],
  });
  box.home.write(".config/lorepin/env", "\ufeffWORDS=plain-old-words\r\n");
  const { output } = json(repo.with({ HOOK: "http://127.0.0.1:1/hush-hush" }), "automation", "run", "trace");
  expect(output).toBe("[redacted] [redacted] [redacted]");
});

test("an agent's commit sets nothing off, and the daemon runs no task once trust is taken back", async () => {
  using box = new Sandbox();
  const edit = { tool: "write_file", input: { path: "docs.md", content: "New" } };
  await using model = await startScriptedModel([], ({ messages }) =>
    messages.length === 1 ? edit : "Done.",
  );
  const repo = automated(box, [automation("docs", onEvent("commit"), { type: "dispatch_agent" })]);
  const keyed = box.with({ ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: model.url });
  repo.lorepin("config", "set", "dispatch.background", "true");
  repo.commit("Mine");
  await pass(keyed);
  expect(json(repo, "dispatch", "list")).toMatchObject([{ status: "completed", run: { review: "open" } }]);
  repo.commit("Mine again");
  repo.lorepin("automation", "fire");
  repo.lorepin("trust", "--revoke");
  await pass(keyed);
  expect(json(repo, "dispatch", "list").map(({ status }) => status)).toEqual(["pending", "completed"]);
});

test("a long output keeps its start and its end, even on one line", () => {
  using box = new Sandbox();
  const repo = automated(box, [
    automation(
      "flood",
      { type: "manual" },
      command("printf start; yes . | head -c 400000 | tr -d '\\n'; printf end"),
    ),
  ]);
  expect(json(repo, "automation", "run", "flood").output).toMatch(/^start\.{4000,5000}… \.{4000,5000}end$/);
});
