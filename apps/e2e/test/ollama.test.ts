import { DatabaseSync } from "node:sqlite";
import { Sandbox, startScriptedModel } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { startOllama } from "../src/ollama.ts";

const BODY = "so umm pls make roundCents in src/cart.js round half up, and dont touch the tests";

test("a real Ollama tidies a task without any of it being lost, and a model that it lacks is passed over", async () => {
  using box = new Sandbox();
  await using ollama = await startOllama(box);
  await using model = await startScriptedModel([]);
  const repo = box.repo().with({ ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: model.url });
  repo.lorepin("init", "--no-install", "--no-instructions");
  repo.lorepin("config", "set", "dispatch.clarityUrl", ollama.url);
  const clarityWith = async (name: string) => {
    repo.lorepin("config", "set", "dispatch.clarityModel", name);
    repo.lorepin("dispatch", "create", "Fix the rounding", "--body", BODY);
    return JSON.parse((await repo.start("dispatch", "run", "--clarity", "--json")).stdout).run.clarity;
  };

  const { outcome, text } = await clarityWith("smol");
  const sent = model.requests[0].messages[0].content.at(-1).text;
  expect(outcome).toMatch(/^(?:tidied|both)$/);
  for (const part of [text, "roundCents", "src/cart.js"]) expect(sent).toContain(part);
  using ledger = new DatabaseSync(box.home.at(".local/share/lorepin/user.db").path);
  const call = ledger.prepare("SELECT * FROM model_calls WHERE provider = 'ollama'").get();
  expect(call).toMatchObject({ task: "clarity", model: "smol", outcome: "ok", cost_usd: 0 });
  expect(Math.min(call.input_tokens, call.output_tokens)).toBeGreaterThan(0);

  expect(await clarityWith("absent")).toMatchObject({
    outcome: "skipped",
    reason: expect.stringContaining("ollama pull absent"),
  });
});
