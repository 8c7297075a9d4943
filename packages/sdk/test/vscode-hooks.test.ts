import { data, runHookFrom, shop, work } from "@lorepin/feature-testkit";
import { GOAL, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

test("VS Code gets the brief and the notes on a file, and nothing for a tool that Lorepin does not know", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  await (await work(repo, { file: "src/tax.js" })).end();
  const send = async (fields: object) => {
    const input = { session_id: "v1", cwd: repo.path, timestamp: new Date(), ...fields };
    const output = await runHookFrom(repo, "vscode", JSON.stringify(input));
    return output && JSON.parse(output);
  };
  const told = { additionalContext: expect.stringContaining(GOAL) };
  expect(await send({ hook_event_name: "SessionStart", source: "new" })).toMatchObject({
    ...told,
    hookSpecificOutput: told,
  });
  await data(repo, "remember", { text: "Totals are whole cents", about: ["src/cart.js"] });
  const use = (tool_name: string) =>
    send({
      hook_event_name: "PostToolUse",
      tool_name,
      tool_input: { filePath: repo.at("src/cart.js").path },
    });
  expect(await use("list_dir")).toBe("");
  expect((await use("read_file")).hookSpecificOutput).toEqual({
    hookEventName: "PostToolUse",
    additionalContext: expect.stringContaining("whole cents"),
  });
});
