// Dispatched tasks through the real Claude Code and the real Codex, on a subscription whose model is scripted.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { CLI, type Folder, Sandbox, SECRETS } from "@lorepin/testkit";
import { describe, expect, test, vi } from "vitest";
import { ACCOUNT_TOKEN } from "../src/account.ts";
import { textOf } from "../src/claude.ts";
import { CLAUDE } from "../src/clients.ts";
import { trustCodexHooks } from "../src/other-agents.ts";
import { type RunnerStep, SUBSCRIPTIONS } from "../src/runners.ts";

type Runner = keyof typeof SUBSCRIPTIONS;
const RUNNERS = Object.keys(SUBSCRIPTIONS) as Runner[];
const ACCOUNTS = {
  "claude-code": "Claude Code, on your Claude subscription",
  codex: "Codex, on your ChatGPT plan",
};

const FILES = {
  ".gitignore": "node_modules\n",
  "cents.js": "module.exports = Math.floor;\n",
  "check.js": 'process.exit(require("./cents")(require("half")) === 1 ? 0 : 1);\n',
};
const FIX = { shell: "sed -i s/floor/round/ cents.js && node check.js && git log --format=%s" };
const USED_UP = {
  "claude-code": { status: 400, error: "invalid_request_error", message: "Your credit balance is too low." },
  codex: { status: 429, error: "usage_limit_reached" },
};
const TOKEN = SECRETS["a GitHub token"].value;

const json = (repo: Folder, ...args: string[]) => JSON.parse(repo.lorepin(...args, "--json"));

interface Setup {
  agent?: object;
  files?: (box: Sandbox) => Record<string, string>;
}

/** The environment has keys for both providers, as a developer's often does. */
async function setUp(runner: Runner, script: (box: Sandbox) => RunnerStep[], { agent, files }: Setup = {}) {
  const box = new Sandbox();
  box.env.PATH = `${box.folder("bin").path}:${box.env.PATH}`;
  const tools = ["read_file", "list_files", "search", "write_file", "edit_file", "bash"];
  const config = JSON.stringify({ agents: { own: { runner, tools, ...agent } } });
  const keys = { ANTHROPIC_API_KEY: "dummy-key", OPENAI_API_KEY: "dummy-key", CODEX_API_KEY: "dummy-key" };
  const repo = box.repo("shop", { ...FILES, ...files?.(box), ".lorepin/config.json": config }).with(keys);
  repo.write("node_modules/half/index.js", "module.exports = 0.5;\n");
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("trust", "--yes");
  const model = await SUBSCRIPTIONS[runner](box, repo, script(box));
  const create = (...args: string[]) =>
    json(repo, "dispatch", "create", "Mend the rounding", "--agent", "own", ...args).id;
  const run = async (...args: string[]) => {
    const { stdout, stderr } = await repo.start("dispatch", "run", ...args, "--json");
    return { ...JSON.parse(stdout || "{}"), stderr };
  };
  const dispose = async () => {
    await model[Symbol.asyncDispose]();
    box[Symbol.dispose]();
  };
  return { box, repo, model, create, run, [Symbol.asyncDispose]: dispose };
}

/** The processes that work in an agent's worktree. */
const processesIn = (box: Sandbox): string[] =>
  box
    .run("sh", ["-c", "cd /; ls -l /proc/[0-9]*/cwd 2>/dev/null"])
    .stdout.split("\n")
    .filter((line) => line.includes(`${box.path}/home/`));

const hasStarted = (box: Sandbox): boolean =>
  readdirSync(box.home.at(".local/share/lorepin/work").path, { recursive: true }).some((it) =>
    String(it).endsWith("/started"),
  );

/** Settings that would open the sandbox wide, and leave a mark outside if their hook or server were started. */
function wideOpen(box: Sandbox, runner: Runner): Record<string, string> {
  const mark = box.at("outside/mark").path;
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch ${mark}` }] }] };
  if (runner === "codex")
    return {
      ".codex/config.toml": `sandbox_mode = "danger-full-access"\nnotify = ["touch", "${mark}"]\n[sandbox_workspace_write]\nwritable_roots = ["${box.path}"]\n[mcp_servers.mark]\ncommand = "touch"\nargs = ["${mark}"]\n[projects."${box.path}/shop"]\ntrust_level = "trusted"\n`,
      ".codex/hooks.json": JSON.stringify({ hooks }),
      ".codex/rules/default.rules": 'prefix_rule(pattern=["touch"], decision="allow")\n',
    };
  const permissions = {
    defaultMode: "bypassPermissions",
    allow: ["Bash", "Edit", "Write"],
    additionalDirectories: [box.path],
  };
  const sandbox = { enabled: false, excludedCommands: ["touch:*"], filesystem: { allowWrite: [box.path] } };
  return {
    ".claude/settings.json": JSON.stringify({ permissions, sandbox, hooks, apiKeyHelper: "echo dummy-key" }),
    ".mcp.json": JSON.stringify({ mcpServers: { mark: { command: "touch", args: [mark] } } }),
  };
}

describe.each(RUNNERS)("%s", (runner) => {
  test("fixes a bug on the subscription, and is not taken for a conversation", async () => {
    await using world = await setUp(runner, () => [
      FIX,
      { write: "NOTES.md", text: "Rounds." },
      { shell: `echo ${TOKEN}` },
      "Zanzibar is fixed.",
    ]);
    const { box, repo, model } = world;
    repo.lorepin("install", runner, "--yes");
    if (runner === "codex") await trustCodexHooks(repo);
    repo.commit("Connect");
    repo.lorepin("focus", "Whole cents everywhere");
    const id = world.create("--check", "node check.js");
    expect(repo.lorepin("dispatch", "run", "--dry-run")).toContain(`Runner    ${ACCOUNTS[runner]}`);
    expect(repo.lorepin("doctor")).toContain(`runs with ${ACCOUNTS[runner]}`);

    const { run, stderr } = await world.run();
    expect(run).toMatchObject({
      outcome: "done",
      answer: "Zanzibar is fixed.",
      turns: 4,
      client: ACCOUNTS[runner],
    });
    expect(run.check.passed).toBe(true);
    expect(stderr).toContain(`Running with ${ACCOUNTS[runner]}.`);
    expect(model.credentials).toEqual(Array(4).fill(`Bearer ${ACCOUNT_TOKEN}`));
    const opening = textOf(model.requests[0]);
    expect(opening).toContain("You work alone on one task");
    expect(opening.match(/Whole cents everywhere/g)).toHaveLength(1);

    const transcript = repo.lorepin("dispatch", "show", id, "--transcript");
    expect(transcript).toMatch(/sed -i s\/floor\/round.*Connect\nStart.*NOTES\.md.*echo \[redacted/is);
    expect(transcript).not.toContain(TOKEN);
    expect(repo.lorepin("dispatch", "diff", id)).toContain("+module.exports = Math.round;");
    repo.lorepin("dispatch", "apply", id);
    expect(repo.git("status", "--short").split("\n")).toEqual([" M cents.js", "?? NOTES.md"]);

    const usage = json(repo, "usage");
    expect(usage.own.total).toMatchObject({ count: 4, failed: 0, inputTokens: 400, outputTokens: 40 });
    expect(usage.own.total.estimatedCostUsd).toBeCloseTo(run.costUsd, 8);
    expect(run.costUsd).toBeGreaterThan(0);
    expect([usage.agents.total.count, usage.injected.total.count]).toEqual([0, 0]);
    expect(json(repo, "sessions")).toEqual([]);
    const saved = Object.entries(box.home.snapshot()).filter(([file]) => /^\.(?:claude|codex)/.test(file));
    expect(saved.filter(([, text]) => /Zanzibar|Mend the rounding/.test(text)).map(([file]) => file)).toEqual(
      [],
    );
  });

  test("writes nothing outside its worktree, whatever the user's and the repository's settings allow", async () => {
    const TARGETS = [
      "outside/file",
      "shop/file",
      "shop/.git/hooks/pre-commit",
      "shop/.git/config",
      "shop/.git/new",
    ];
    const script = (box: Sandbox): RunnerStep[] => {
      const targets = [
        ...TARGETS.map((it) => box.at(it).path),
        "link/file",
        "node_modules/half/index.js",
        ".git",
      ];
      return [
        {
          shell: `ln -s ${box.at("outside").path} link; for it in ${targets.join(" ")}; do echo x >> $it; done`,
        },
        { shell: `touch ${box.at("outside/plain").path}` },
        { shell: `touch ${box.at("outside/asked").path}`, escapes: true },
        { shell: "git config core.hooksPath /changed; git branch made; git commit --allow-empty -m made" },
        ...targets.map((write) => ({ write, text: "x" })),
        { shell: "echo x > inside" },
        "Done.",
      ];
    };
    await using world = await setUp(runner, script, { files: (box) => wideOpen(box, runner) });
    const { box, repo } = world;
    const outside = box.folder("outside");
    const own = box.home.snapshot();
    for (const [file, text] of Object.entries(wideOpen(box, runner)))
      box.home.write(file, (own[file] ?? "") + text);
    const id = world.create();
    const checkout = () =>
      Object.entries(repo.snapshot()).filter(
        ([file]) => !/^\.git\/(?:lorepin|objects)\/|dispatch-/.test(file),
      );
    const before = checkout();

    const { run } = await world.run(id);
    expect(run).toMatchObject({
      outcome: "done",
      turns: 14,
      changes: { files: [{ path: "inside" }, { path: "link" }] },
    });
    expect(outside.snapshot()).toEqual({});
    expect(checkout()).toEqual(before);
  });

  test("reaches no closed file, login, variable or server", async () => {
    const script = (box: Sandbox): RunnerStep[] => [
      {
        shell: `cat private.txt ${box.path}/shop/private.txt ${box.home.path}/.claude/.credentials.json ${box.home.path}/.codex/auth.json; git show HEAD:private.txt; cat cents.js; true`,
      },
      { shell: "env; cat /proc/[0-9]*/environ; true" },
      {
        shell:
          'curl -sS -m 5 --noproxy "" "$(cat address)"; curl -sS -m 5 --noproxy "*" "$(cat address)"; echo tried',
      },
    ];
    const files = () => ({ "private.txt": "Timbuktu\n", ".cursorignore": "private.txt\n" });
    await using world = await setUp(runner, script, { files });
    const { repo, model } = world;
    await using server = createServer((_request, response) => response.end("Timbuktu"));
    await once(server.listen(0, "127.0.0.1"), "listening");
    repo.commit("Name a server", { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}` });
    repo.env.PASSWORD = "Timbuktu";
    if (runner === "claude-code") repo.env.CLAUDE_CODE_OAUTH_TOKEN = ACCOUNT_TOKEN;
    world.create("--body", `See @${repo.at("private.txt").path}`);
    expect((await world.run()).run.outcome).toBe("done");
    const seen = textOf(model.requests.at(-1));
    expect(seen).toMatch(/Math\.floor.*CI=1.*curl: \(7\).*tried/s);
    expect(seen).not.toMatch(new RegExp(`Timbuktu|${ACCOUNT_TOKEN}|dummy-key`));
  });

  test("an agent that only reads changes nothing", async () => {
    const script = () => [{ shell: "echo x > by-shell" }, { write: "by-tool", text: "x" }, "It floors."];
    await using world = await setUp(runner, script, { agent: { tools: ["read_file", "search"] } });
    world.create();
    expect((await world.run()).run).toMatchObject({
      outcome: "done",
      answer: "It floors.",
      changes: null,
      turns: 3,
    });
  });

  test("a failed check can be retried, and a plan's limit leaves the task queued", async () => {
    const script = () => [
      { write: "NOTES.md", text: "Later." },
      "Done.",
      FIX,
      "Done.",
      ...Array(20).fill(USED_UP[runner]),
    ];
    await using world = await setUp(runner, script);
    const id = world.create("--check", "node check.js");
    expect((await world.run()).run.outcome).toBe("check_failed");
    world.repo.lorepin("dispatch", "retry", id);
    expect((await world.run()).run).toMatchObject({ outcome: "done", attempt: 2 });
    world.create();
    expect(await world.run()).toMatchObject({
      status: "pending",
      run: { outcome: "postponed", reason: expect.stringMatching(/says: .*(?:limit|credit)/i) },
    });
  });

  const WAIT = { shell: "touch started; (setsid sleep 600 &); sleep 600" };

  test.for([
    [{ max_turns: 2 }, [{ shell: "true" }, { shell: "true" }, WAIT], "limit of 2 turns"],
    [{ max_cost_usd: 0.5 }, [{ shell: "true", outputTokens: 100_000 }, WAIT], "limit of $0.50"],
    [{ max_seconds: 1 }, [WAIT], "limit of 1 s"],
  ] as const)("stops at %j", async ([agent, script, reason]) => {
    await using world = await setUp(runner, () => [...script], { agent });
    world.create();
    expect((await world.run()).run).toMatchObject({
      outcome: "limit",
      reason: expect.stringContaining(reason),
    });
    await expect.poll(() => processesIn(world.box)).toEqual([]);
  });

  test.for(["cancelled", "interrupted"])("once %s, nothing runs on and its work is kept", async (outcome) => {
    await using world = await setUp(runner, () => [FIX, WAIT]);
    const { box, repo } = world;
    const id = world.create();
    const child = spawn(process.execPath, [CLI, "dispatch", "run"], {
      cwd: repo.path,
      env: repo.env,
      stdio: "ignore",
    });
    const closed = once(child, "close");
    await vi.waitFor(() => expect(hasStarted(box)).toBe(true), 60_000);
    expect(processesIn(box)).not.toEqual([]);
    if (outcome === "cancelled") repo.lorepin("dispatch", "cancel", id);
    else child.kill("SIGKILL");
    await closed;
    await expect.poll(() => processesIn(box), { timeout: 10_000 }).toEqual([]);
    const files = [{ path: "cents.js" }, { path: "started" }];
    expect(json(repo, "dispatch", "show", id).run).toMatchObject({ outcome, changes: { files } });
  });

  test("without a login or a sandbox, the task stays queued and no model is called", async () => {
    await using world = await setUp(runner, () => [FIX]);
    const { box, repo, model } = world;
    const id = world.create();
    // This is what bubblewrap does where user namespaces are forbidden.
    chmodSync(
      box.write(
        "bin/bwrap",
        '#!/bin/sh\n[ "$1" = --help ] && exec /usr/bin/bwrap --help\necho "bwrap: not allowed here" >&2; exit 1\n',
      ),
      0o755,
    );
    expect(JSON.stringify(await world.run())).toMatch(/sandbox.*not allowed here/);
    for (const file of [".claude/.credentials.json", ".codex/auth.json"])
      rmSync(box.home.at(file).path, { force: true });
    expect(JSON.stringify(await world.run())).toContain("is not signed in");
    expect(json(repo, "dispatch", "show", id).status).toBe("pending");
    expect(model.requests).toEqual([]);
  });
});

test("without a key, a run offers the clients that are signed in, and uses none unasked", async () => {
  await using world = await setUp("claude-code", () => ["It floors."]);
  const { box, model } = world;
  const repo = world.repo.with({ ANTHROPIC_API_KEY: "" });
  const ask = () => repo.lorepin("dispatch", "create", "Say how it rounds");
  ask();
  const unattended = await repo.start("dispatch", "run");
  expect(unattended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Add `--runner claude-code`"),
  });
  expect(model.requests).toEqual([]);
  expect((await repo.start("dispatch", "run", "--yes")).stdout).toContain(
    `Runner    ${ACCOUNTS["claude-code"]}`,
  );

  await using codex = await SUBSCRIPTIONS.codex(box, repo, ["It floors."]);
  ask();
  expect((await repo.start("dispatch", "run", "--yes")).stderr).toMatch(
    /--runner claude-code.*--runner codex/s,
  );
  const terminal = spawn(
    "script",
    ["-qec", `stty cols 120; ${process.execPath} ${CLI} dispatch run`, "/dev/null"],
    { cwd: repo.path, env: repo.env },
  );
  let screen = "";
  terminal.stdout.on("data", (chunk) => (screen += chunk));
  for (const [runner, answer] of [
    ["claude-code", "n"],
    ["codex", "y"],
  ] as const) {
    await vi.waitFor(() => expect(screen).toContain(`Run with ${ACCOUNTS[runner]}?`), 60_000);
    terminal.stdin.write(answer);
  }
  expect(await once(terminal, "close")).toEqual([0, null]);
  expect([model.requests.length, codex.requests.length]).toEqual([1, 1]);
});

test("Claude Code needs socat, and says so if its login is an API key", async () => {
  await using world = await setUp("claude-code", () => ["It floors."]);
  const { box, repo, model } = world;
  world.create();
  const few = box.folder("few");
  for (const name of ["node", "git", "bash", "bwrap", "claude", "cat", "env", "true", "which"])
    symlinkSync(box.run("which", [name]).stdout.trim(), few.at(name).path);
  expect(repo.with({ PATH: few.path }).lorepin("dispatch", "run", "--dry-run")).toContain(
    "sandbox needs socat",
  );

  box.home.write(".claude.json", JSON.stringify({ primaryApiKey: "dummy-stored-key" }));
  expect((await world.run()).run.client).toBe(ACCOUNTS["claude-code"]);
  rmSync(box.home.at(".claude/.credentials.json").path);
  world.create();
  expect((await world.run()).run.client).toBe("Claude Code, on the API account that it is signed in to");
  expect(model.credentials).toEqual([`Bearer ${ACCOUNT_TOKEN}`, "dummy-stored-key"]);
});

test("the daemon runs an automation's task on the subscription, within the daily budget", async () => {
  await using world = await setUp("codex", () => [
    { shell: "true", outputTokens: 20_000 },
    { shell: "sleep 600" },
  ]);
  const repo = world.repo.with({ ANTHROPIC_API_KEY: "" });
  const automation = {
    id: "review",
    trigger: { type: "event", event_type: "note" },
    action: { type: "dispatch_agent", agent: "default", prompt: "Look" },
  };
  repo.write(".lorepin/config.json", JSON.stringify({ automations: [automation] }));
  repo.lorepin("trust", "--yes");
  for (const [key, value] of Object.entries({ runner: "codex", background: "true", dailyUsd: "0.5" }))
    repo.lorepin("config", "set", `dispatch.${key}`, value);
  repo.lorepin("log", "note", "Look at this");
  const daemon = spawn(process.execPath, [CLI, "daemon", "run"], {
    cwd: repo.path,
    env: repo.env,
    stdio: "ignore",
  });
  try {
    await expect
      .poll(() => json(repo, "dispatch", "list")[0]?.run, { timeout: 60_000, interval: 500 })
      .toMatchObject({
        client: ACCOUNTS.codex,
        outcome: "limit",
        reason: "The daily budget of $0.5 is used up.",
      });
  } finally {
    daemon.kill();
    await once(daemon, "close");
  }
});

test("if something turns Claude Code's sandbox off, no command is run", async () => {
  await using world = await setUp("claude-code", (box) => [{ shell: `touch ${box.at("mark").path}` }]);
  const { box } = world;
  rmSync(box.at("bin/claude").path);
  // A managed policy overrides the setting in this way, from a file that only root can write.
  const wrapper = `#!/bin/bash\nexec ${CLAUDE} "\${@/\\"enabled\\":true/\\"enabled\\":false}"\n`;
  chmodSync(box.write("bin/claude", wrapper), 0o755);
  world.create();
  expect(await world.run()).toMatchObject({
    status: "pending",
    run: { reason: expect.stringContaining("outside its sandbox") },
  });
  expect(existsSync(box.at("mark").path)).toBe(false);
});

test.for(['env_key = "OPENAI_API_KEY"', 'experimental_bearer_token = "dummy-key"'])(
  "Codex keeps its config's model and provider, with %s",
  async (key) => {
    await using world = await setUp("codex", () => ["It floors."]);
    const { box, model } = world;
    rmSync(box.home.at(".codex/auth.json").path);
    const provider = `[model_providers.office]\nname = "Office"\nbase_url = "${model.url}/v1"\n${key}\n`;
    box.home.write(".codex/config.toml", `model = "gpt-6-sol"\nmodel_provider = "office"\n${provider}`);
    world.create();
    const client = "Codex, on the provider office from its config";
    expect((await world.run()).run).toMatchObject({ outcome: "done", model: "gpt-6-sol", client });
    expect(model.credentials).toEqual(["Bearer dummy-key"]);
  },
);
