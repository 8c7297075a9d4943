// A made-up project with something in every view of the dashboard, for its tests and its screenshots.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { CLI, type Folder, type Sandbox, type Step, startScriptedModel } from "@lorepin/testkit";
import { daysAgo, earlierWeeks, thisMorning } from "./conversations.ts";
import { FILES, WEBHOOKS } from "./sources.ts";

const configWith = (port: number): object => ({
  services: {
    api: { url: `http://127.0.0.1:${port}/health` },
    payments: { url: `http://127.0.0.1:${port}/payments` },
  },
  automations: [
    {
      id: "nightly-audit",
      description: "Look for flaky tests while nobody is working",
      trigger: { type: "schedule", cron: "0 3 * * *" },
      action: { type: "dispatch_agent", prompt: "Find the tests that failed and then passed this week." },
    },
    {
      id: "count-lines",
      trigger: { type: "event", event_type: "deploy" },
      action: { type: "run_command", command: "wc -l src/*.ts" },
    },
    {
      id: "payments-down",
      trigger: { type: "service_down", service: "payments" },
      action: { type: "write_event", event_type: "incident", message: "{{message}}" },
    },
  ],
});

function keepNotes(repo: Folder): void {
  const remember = (text: string, ...args: string[]): string => repo.lorepin("remember", text, ...args);
  remember(
    "Old coupon codes stay valid until the printed flyers run out.",
    "--about",
    "src/coupons.ts#legacyCoupon",
  );
  remember(
    "The payment provider repeats webhooks for up to three days, so handlers must be idempotent.",
    "--about",
    "src/webhooks.ts#handlePayment",
    "--kind",
    "discovery",
  );
  remember(
    "Round once, on the sum. Rounding each line made invoices differ by a cent.",
    "--about",
    "src/cart.ts#cartTotal",
    "--kind",
    "decision",
    "--pin",
  );
  remember(
    "Refunds round down, so that we never pay back more than we took.",
    "--about",
    "src/refunds.ts#refundAmount",
    "--kind",
    "decision",
    "--why",
    "Three refunds of a third each once came to one cent more than the order.",
  );
}

function keepTodos(repo: Folder): void {
  const todos = [
    ["Let the last refund take the remaining cent", "-p", "high", "--status", "in_progress", "-b", "."],
    ["Refund the shipping when everything is returned", "-t", "refunds"],
    ["Store seen webhook ids in the database", "-p", "critical", "-t", "payments"],
    ["Explain partial refunds in the help centre", "-p", "low", "-t", "docs"],
    ["Move to the provider's second API version", "--status", "blocked", "-t", "payments"],
    ["Cap refunds at what was paid", "--status", "done"],
  ];
  for (const todo of todos) repo.lorepin("todo", "add", ...todo);
  repo.lorepin("focus", "Partial refunds, for the January release");
}

const usage = (turn: number): Record<string, number> => ({
  input_tokens: 12,
  output_tokens: 380,
  cache_creation_input_tokens: turn === 0 ? 3400 : 600,
  cache_read_input_tokens: turn === 0 ? 0 : 2800 + 600 * turn,
});

async function dispatchTasks(repo: Folder): Promise<void> {
  const content = WEBHOOKS.replace(
    "const seen = new Set<string>();",
    'import { seen } from "./database.ts";',
  ).replace(
    "  if (seen.has(event.id)) return;\n  seen.add(event.id);",
    "  if (!seen.insert(event.id)) return;",
  );
  const script: Step[] = [
    { text: "Two places round money: cartTotal, once on the sum, and refundAmount.", usage: usage(0) },
    {
      parts: [
        { text: "I'll start with how duplicates are detected now." },
        { tool: "read_file", input: { path: "src/webhooks.ts" } },
      ],
      usage: usage(0),
    },
    { tool: "write_file", input: { path: "src/webhooks.ts", content }, usage: usage(1) },
    {
      text: "Seen ids now go through the database, so a restart no longer lets a repeated webhook through.",
      usage: usage(2),
    },
  ];
  await using model = await startScriptedModel(script);
  const runner = repo.with({ ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: model.url });
  repo.lorepin("dispatch", "create", "Analyse where money is rounded");
  await runner.start("dispatch", "run");
  repo.lorepin(
    "dispatch",
    "create",
    "Refactor webhooks to remember seen ids",
    "--body",
    "They are in a Set, and lost at each deploy.",
    "--check",
    "grep -q database src/webhooks.ts",
  );
  await runner.start("dispatch", "run");
  repo.lorepin("dispatch", "create", "Write tests for the tax rates", "-p", "low");
}

async function readAsAgent({ path: cwd, env }: Folder, file: string): Promise<void> {
  const server = spawn(process.execPath, [CLI, "mcp"], { cwd, env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(server.stdout);
  const ask = (id: number, method: string, params: object): Promise<unknown> => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    return once(lines, "line");
  };
  await ask(1, "initialize", {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "showcase", version: "1" },
  });
  await ask(2, "tools/call", { name: "read", arguments: { file } });
  server.stdin.end();
  await once(server, "exit");
}

function otherProjects(box: Sandbox): void {
  const others = [
    ["billing-api", "Invoices and dunning", "Retry failed direct debits", 2],
    ["design-system", "Buttons, forms and tokens", "Dark mode for the date picker", 9],
  ] as const;
  for (const [name, description, focus, days] of others) {
    const repo = daysAgo(box.folder(name), days);
    repo.git("init");
    repo.commit(focus, { "package.json": JSON.stringify({ name, description }), "index.ts": "export {};\n" });
    repo.lorepin("init", "--no-install", "--no-instructions");
    repo.lorepin("todo", "add", focus);
  }
}

export async function showcase(box: Sandbox): Promise<Folder> {
  await using services = createServer(({ url }, response) =>
    response.writeHead(url === "/health" ? 200 : 503).end(),
  );
  await once(services.listen(0, "127.0.0.1"), "listening");
  const config = JSON.stringify(configWith((services.address() as AddressInfo).port));
  const repo = box.folder("storefront");
  repo.git("init");
  daysAgo(repo, 28).commit("Start the shop", { ...FILES, ".lorepin/config.json": config });
  earlierWeeks(repo);
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("trust", "--yes");
  keepNotes(repo);
  repo.git("rm", "src/coupons.ts");
  daysAgo(repo, 0.15).commit("Drop the old coupon codes");
  thisMorning(repo);
  keepTodos(repo);
  await dispatchTasks(repo);
  await readAsAgent(repo, "src/taxes.ts");
  repo.lorepin("log", "deploy", "Staging has the refund cap");
  for (let pass = 0; pass < 2; pass++) await repo.start("daemon", "run", "--once");
  repo.write("src/shipping.ts", "export const FLAT_RATE = 490;\n");
  otherProjects(box);
  return repo;
}
