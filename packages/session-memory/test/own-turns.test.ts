// Which turns of a conversation that began in a parent folder are told in a repository.
import { briefIn, data, project, text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { ChainedConversation, Rollout } from "./transcript-writers.ts";

const VOUCHERS = "Add an endpoint that redeems vouchers";
const LOGIN = "Restyle the login page in teal";

async function acme(box: Sandbox) {
  const [api, web] = [await project(box, "acme/api"), await project(box, "acme/web")];
  return { api, web, chat: new ChainedConversation(box.at("acme")) };
}

test("a task belongs to the repository of the turn that added it, although later lists repeat it", async () => {
  using box = new Sandbox();
  const { api, web, chat } = await acme(box);
  const task = (subject: string, id: number) =>
    chat.tool("TaskCreate", { subject }, { content: `Task #${id} created` });
  chat.user(VOUCHERS).write("api/redeem.js", "1");
  task("Expire vouchers", 1).user(LOGIN).write("web/login.css", "1");
  task("Paint the footer", 2).user("Now limit each voucher to one use").write("api/limit.js", "1");
  task("Test the limit", 3);
  const tasksOf = async (repo) => (await data(repo, "brief")).handoff.openTasks.map((it) => it.text);
  expect(await tasksOf(api)).toEqual(["Expire vouchers", "Test the limit"]);
  expect(await tasksOf(web)).toEqual(["Paint the footer"]);
});

test("a rewound turn's edit claims no other turn's words", async () => {
  using box = new Sandbox();
  const { api, web, chat } = await acme(box);
  const kept = chat.user(VOUCHERS).write("api/redeem.js", "1").reply("It is in.").leaf;
  chat.user(LOGIN).write("web/login.css", "1").leaf = kept;
  chat.user("Never use floats for the amounts of vouchers.");
  expect(await briefIn(api)).toContain("Never use floats");
  expect(await briefIn(web)).not.toMatch(/voucher/);
});

test("a turn that edits a file in no repository is left out, unless that is a plan or a temporary file", async () => {
  using box = new Sandbox();
  const { api, chat } = await acme(box);
  chat.user(VOUCHERS).write("PLAN.md", "1").write("tmp/try.js", "1").write("../.claude/plans/a.md", "1");
  chat.user("Keep the codes in their own table, please").write("api/redeem.js", "1");
  chat.user("Write my letter to the landlord").write("notes/letter.md", "1").reply("The letter is written.");
  const brief = await briefIn(api);
  expect(brief).toContain(VOUCHERS);
  expect(brief).not.toMatch(/letter/);
});

test("a Codex fork keeps the goal of ancestors that edited nothing", async () => {
  using box = new Sandbox();
  const { api, web } = await acme(box);
  const forkOf = ({ id, ordinal }: Rollout) =>
    new Rollout(box, box.at("acme"), { kept: ordinal, meta: { forked_from_id: id } });
  const first = new Rollout(box, box.at("acme")).user(VOUCHERS).reply("I would use one table.");
  forkOf(forkOf(first).user("Why?").reply("It is simple.")).user("go ahead").edit("api/redeem.js");
  expect(await text(api, "brief")).toContain(VOUCHERS);
  expect(await data(web, "recall", { query: "vouchers" })).toEqual([]);
});
