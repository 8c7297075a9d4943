import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

test("the bundle parses with the grammars that it ships compressed", () => {
  using box = new Sandbox();
  const repo = box.repo("shop", { "Cart.kt": "fun total() = 1\n", "Cart.swift": "func total() {}\n" });
  expect(readdirSync(join(import.meta.dirname, "../dist/wasm"))).toEqual(
    expect.arrayContaining(["tree-sitter-kotlin.wasm.gz", "tree-sitter-swift.wasm.gz"]),
  );
  for (const file of ["Cart.kt", "Cart.swift"])
    expect(repo.cli("outline", file).stdout).toContain("1 total()");
});
