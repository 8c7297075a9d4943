// With the add-on installed, which takes a network, it is tested in apps/cli/online.
import { data, failure, shop } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

test("search by meaning is off until it is enabled, and searching fetches and stores nothing for it", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  expect(await data(repo, "semantic status")).toEqual({ model: null });
  expect((await failure(repo, "semantic index")).text).toContain("Run `lorepin semantic enable`");
  const before = Object.keys(box.home.snapshot());
  expect(await data(repo, "search", { query: "cart total" })).toMatchObject([{ path: "src/cart.js" }]);
  expect(Object.keys(box.home.snapshot())).toEqual(before);
  expect(await data(repo, "semantic disable", { remove: true })).toEqual({ model: null });
});
