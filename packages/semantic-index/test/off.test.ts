// With the add-on installed, which takes a network, it is tested in apps/cli/online.
import { data, failure, shop } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test, vi } from "vitest";
import { requireLanceBuild } from "../src/add-on.ts";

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

test("a machine that LanceDB has no build for is told so", () => {
  expect(() => requireLanceBuild({ platform: "darwin", arch: "x64" })).toThrow("no build for Intel Macs");
  expect(() => requireLanceBuild({ platform: "freebsd", arch: "x64" })).toThrow(
    "no build for freebsd on x64",
  );
  expect(() => requireLanceBuild({ platform: "darwin", arch: "arm64" })).not.toThrow();
});

test("there, enabling it writes and starts nothing", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  const before = box.home.snapshot();
  using _arch = vi.spyOn(process, "arch", "get").mockReturnValue("ia32");
  expect((await failure(repo, "semantic enable")).text).toMatch(
    /no build for .* on ia32.*Nothing was downloaded/s,
  );
  expect(Object.keys(box.home.snapshot())).toEqual(Object.keys(before));
});
