import { readdirSync } from "node:fs";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { create, shown, workshop } from "./dispatch-helpers.ts";
import { json } from "./helpers.ts";
import { answer, connect } from "./mcp-helpers.ts";

test("over stdio it serves the instructions, the prompts, and the default tools with the toolsets that are named", async () => {
  using box = new Sandbox();
  await using plain = await connect(box);
  await using more = await connect(box, "--toolsets", "git,admin");
  const names = async ({ client }) => (await client.listTools()).tools.map(({ name }) => name);
  expect(await names(plain)).toHaveLength(13);
  expect((await names(more)).slice(13).join(" ")).toBe("git git_summary init sync pause resume projects");
  expect(plain.client.getInstructions()).toContain("context");
  expect((await plain.client.getPrompt({ name: "help" })).messages[0].content.text).toContain("whereami");
  expect(box.cli("mcp", "--toolsets", "gti")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Choose from admin, automations, dispatch, git, protocols"),
  });
});

test("the server ends when its client does", () => {
  using box = new Sandbox();
  expect(box.cli("mcp")).toMatchObject({ status: 0, stdout: "" });
});

test("dispatch_run says why a task stays queued, and a run that it starts outlasts the server", async () => {
  const reply = Promise.withResolvers();
  await using shop = await workshop({
    files: { ".lorepin/config.json": '{"agents": {"theirs": {}}}' },
    script: [() => reply.promise],
  });
  const { repo } = shop;
  const [id, untrusted] = [create(repo), create(repo, "Theirs", "-a", "theirs")];
  {
    await using keyless = await connect(repo.with({ ANTHROPIC_API_KEY: "" }), "--toolsets", "dispatch");
    expect(await keyless.call("dispatch_run", { id })).toEqual(answer("ANTHROPIC_API_KEY is not set", true));
    await using server = await connect(repo, "--toolsets", "dispatch");
    expect(await server.call("dispatch_run", { id: untrusted })).toEqual(answer("lorepin trust", true));
    expect(json(repo, "dispatch", "list").map(({ status }) => status)).toEqual(["pending", "pending"]);
    expect(await server.call("dispatch_run", { id })).toEqual(answer("is running"));
  }
  reply.resolve("Done.");
  await expect.poll(() => shown(repo, id).status, { timeout: 60_000 }).toBe("completed");
  await expect.poll(() => readdirSync(repo.at(".git/lorepin/runners").path), { timeout: 60_000 }).toEqual([]);
});
