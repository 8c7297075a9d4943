import { once } from "node:events";
import { createServer } from "node:http";
import { json as readJson } from "node:stream/consumers";
import { data, text } from "@lorepin/feature-testkit";
import { expect, test } from "vitest";
import { perform, shown, taskText, workshop } from "./helpers.ts";

const BODY = "so umm pls make roundCents in src/cart.js round half up, and dont touch the tests";
const GOOD = "Make roundCents in src/cart.js round half up. Do not touch the tests.";
const LOSSY = "Make the function in src/cart.js round half up. Do not touch the tests.";

test("the clarity pass is opt-in, sends the original too if a name went missing, and passes through without Ollama", async () => {
  const rewrites = [GOOD, LOSSY];
  const ollama = createServer(async (request, response) => {
    await readJson(request);
    response.end(JSON.stringify({ message: { content: JSON.stringify({ task: rewrites.shift() }) } }));
  }).listen(0, "127.0.0.1");
  await once(ollama, "listening");
  await using shop = await workshop();
  const { repo, model } = shop;
  await data(repo, "config set", {
    key: "dispatch.clarityUrl",
    value: `http://127.0.0.1:${ollama.address().port}`,
  });
  const send = async (input = {}) => {
    const task = await perform(repo, { body: BODY }, input);
    expect([task.status, task.body]).toEqual(["completed", BODY]);
    return {
      id: task.id,
      clarity: task.run.clarity,
      sent: taskText(model.requests.at(-1)).replace("Do the task\n\n", ""),
    };
  };
  expect(await send()).toMatchObject({ clarity: null, sent: BODY });
  expect(await send({ clarity: true })).toMatchObject({ clarity: { outcome: "tidied" }, sent: GOOD });
  const lossy = await send({ clarity: true });
  expect(lossy.clarity).toEqual({ outcome: "both", reason: "The rewrite lost roundCents.", text: LOSSY });
  expect([lossy.sent.startsWith(LOSSY), lossy.sent.endsWith(BODY)]).toEqual([true, true]);

  await ollama[Symbol.asyncDispose]();
  await data(repo, "config set", { key: "dispatch.clarity", value: "true" });
  const away = await send();
  expect([away.sent, (await shown(repo, away.id)).run.clarity.outcome]).toEqual([BODY, "skipped"]);
  expect(await text(repo, "dispatch show", { id: away.id })).toMatch(
    /Clarity +The task passed through as it was.*is Ollama running\?/,
  );
});
