import { failure, initProject, shop } from "@lorepin/feature-testkit";
import { CART, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { remember, states } from "./helpers.ts";

test("a sparse checkout reads left-out notes and code from git, and refuses to change them", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const { id } = await remember(repo, "Rounds", { about: ["src/cart.js#cartTotal"], share: true });
  await remember(repo, "Adds", { about: ["src/cart.js#Cart"], share: true });
  repo.commit("Share", { "src/cart.js": CART.replace("round", "floor") });
  box.git("clone", "--sparse", repo.path, "sparse");
  const sparse = await initProject(box.at("sparse"));
  expect(await states(sparse)).toEqual({ Rounds: "changed", Adds: "current" });
  expect((await failure(sparse, "notes pin", { id })).text).toContain("sparse checkout leaves out");
});
