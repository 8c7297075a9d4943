import { Conversation, data, project } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

const MESSAGES = {
  plan: "Implement the following plan:\n\n# Plan: Zebra rounding\n\n## Context\n\nThe sums drift.\n\n## Steps\n- a",
  link: "Read [the zebra spec](docs/spec.md) and round the totals",
  fence: "Fix the zebra here:\n```ts\nconst total = 1\n```",
};

test.for(Object.entries(MESSAGES))(
  "a forgotten message with a %s leaves no quotation",
  async ([, message]) => {
    using box = new Sandbox();
    const repo = await project(box);
    await new Conversation(repo)
      .user(message)
      .write("cart.js", "1")
      .reply("See [the zebra notes](a.md) for why.")
      .end();
    await data(repo, "goodbye");
    expect(JSON.stringify(await data(repo, "sessions"))).toMatch(/zebra.*zebra/i);
    for (const { id } of await data(repo, "recall", { query: "zebra", kind: "message" }))
      await data(repo, "forget", { id });
    expect(await data(repo, "recall", { query: "zebra" })).toEqual([]);
    expect(Object.values(repo.at(".git/lorepin").snapshot()).join()).not.toMatch(/zebra/i);
  },
);
