// Earlier work and rules reach the real clients when they matter, and not otherwise.
import { type Folder, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { CHAT_AGENTS, chat } from "../src/chat-agents.ts";
import { claude, textOf } from "../src/claude.ts";
import { codex, GEMINI_SETTINGS, gemini, trustCodexHooks } from "../src/other-agents.ts";

const CORRECTION = "we run two pods, so remember handled webhook ids in the events table";
const RELATED =
  "The refund webhook is handled twice when Stripe retries it, like the payment webhook was. Fix it.";
const UNRELATED = "What is a good name for a grey cat?";
const RULE = "Never edit the generated client by hand";

const webhook = (name: string) => `export function ${name}Webhook(event) {\n  return book(event);\n}\n`;

function shop(box: Sandbox) {
  const repo = box.repo("shop", {
    "src/webhooks/payment.js": webhook("payment"),
    "src/webhooks/refund.js": webhook("refund"),
    "src/footer.js": "export const year = 2020;\n",
    "src/logo.js": "export const width = 10;\n",
  });
  repo.lorepin("init", "--no-install", "--no-instructions");
  box.home.write(".gemini/settings.json", GEMINI_SETTINGS);
  for (const client of ["claude-code", "codex", "gemini", ...Object.keys(CHAT_AGENTS)])
    repo.lorepin("install", client, "--yes");
  return repo;
}

/** The correction is three conversations old, so the brief no longer has it. */
async function correctedLongAgo(box: Sandbox) {
  const repo = shop(box);
  const edit = (file: string, old_string: string, new_string: string) => ({
    tool: "Edit",
    input: { file_path: repo.at(file).path, old_string, new_string },
  });
  const payment = "src/webhooks/payment.js";
  await claude(repo, {
    prompts: ["The payment webhook is handled twice when Stripe retries it. Fix it.", `No, ${CORRECTION}.`],
    script: [
      edit(payment, "  return", "  if (seen.has(event.id)) return;\n  return"),
      "A set in memory now skips a repeated webhook.",
      edit(payment, "seen.has(event.id)", "!events.insertOnce(event.id)"),
      "A repeated payment webhook is now skipped.",
    ],
  });
  repo.commit("Skip repeated payment webhooks", { [payment]: repo.read(payment) });
  for (const [prompt, file, from, to] of [
    ["Update the year in the footer.", "src/footer.js", "2020", "2027"],
    ["Make the logo wider.", "src/logo.js", "10", "20"],
  ]) {
    await claude(repo, { prompts: [prompt], script: [edit(file, from, to), "Done."] });
    repo.commit(prompt, { [file]: repo.read(file) });
  }
  return repo;
}

const CLIENTS: Record<string, (repo: Folder, prompt: string) => Promise<unknown[]>> = {
  "Claude Code": async (repo, prompt) =>
    (await claude(repo, { prompts: [prompt], script: ["Yes."] })).requests,
  Codex: (repo, prompt) => trustCodexHooks(repo).then(() => codex(repo, prompt, ["Yes."])),
  "Gemini CLI": (repo, prompt) => gemini(repo, prompt, ["Yes."]),
  ...Object.fromEntries(
    Object.values(CHAT_AGENTS).map((agent) => [
      agent.name,
      (repo, prompt) => chat(agent, repo, prompt, ["Yes."]),
    ]),
  ),
};

test.each(Object.keys(CLIENTS))(
  "%s gets an old correction at a prompt that bears on it, and not at another",
  async (name) => {
    using box = new Sandbox();
    const repo = await correctedLongAgo(box);
    const [unrelated] = await CLIENTS[name](repo, UNRELATED);
    expect(textOf(unrelated)).not.toContain("two pods");
    expect(textOf(unrelated)).not.toMatch(/(?:^|[>:] ?)Lorepin: /m);
    const [related] = await CLIENTS[name](repo, RELATED);
    expect(textOf(related).split(CORRECTION)).toHaveLength(2);
    // What was told is not read back as the words of this conversation's user.
    expect(textOf(JSON.parse(repo.lorepin("recall", "pods", "--json")))).not.toContain("Lorepin: ");
  },
);

test("a subagent of Claude Code gets a rule", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.lorepin("rules", "add", RULE);
  const task = "List the webhooks.";
  const input = { description: "List", prompt: task, subagent_type: "Explore", run_in_background: false };
  const { requests } = await claude(repo, {
    prompts: ["Have a look around."],
    script: [{ tool: "Agent", input }, "There are two.", "Done."],
  });
  const subagent = textOf(requests[1]);
  expect(subagent).toContain(task);
  expect(subagent).not.toContain("Have a look around.");
  expect(subagent).toContain(RULE);
});

test("each client gets a rule with the result of a command that it names", async () => {
  using box = new Sandbox();
  const repo = shop(box);
  const rule = "Never run `git stash` in this repository";
  repo.lorepin("rules", "add", rule);
  await trustCodexHooks(repo);
  const command = "git stash list";
  for (const requests of [
    (await claude(repo, { prompts: ["Hello."], script: [{ tool: "Bash", input: { command } }] })).requests,
    await codex(repo, "Hello.", [{ tool: "exec_command", input: { cmd: command } }, "Done."]),
    await gemini(repo, "Hello.", [{ tool: "run_shell_command", input: { command } }, "Done."]),
    ...(await Array.fromAsync(Object.values(CHAT_AGENTS), (it) =>
      chat(it, repo, "Hello there.", [it.run(command), "Done."]),
    )),
  ]) {
    const [before, after] = requests.map((it) => textOf(it).split(rule).length);
    expect(after - before).toBe(1);
  }
});
