import { initProject, shop } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { remember, states } from "./helpers.ts";

const DOOR =
  'UCLASS()\nclass GAME_API UDoor : public UActor\n{\n\tGENERATED_BODY()\npublic:\n\tUFUNCTION(BlueprintCallable, Category="Door")\n\tvoid Open(float Speed = 1);\n\tUPROPERTY(Category="Door")\n\tUMesh1* Mesh;\n\tUPROPERTY(Category="Door")\n\tUKey* Key;\n\tvoid Shut(int Speed = 1);\n};\n';

/** Each digest is what the first release made of that place, before it knew these languages, macros or nested symbols. */
const ANCHORED = [
  ["Cart.vue", "<script>\nconst a = 1;\n</script>\n", "364d19abad85e147"],
  ["Cart.svelte", "<script>\nlet a;\n</script>\n<p>1</p>\n", "126018243e7a6e73"],
  ["Cart.astro", "---\nconst b = 1;\n---\n", "a8a1dce3e6228211"],
  ["Cart.kt", "val a = 1\n", "715f96e18e802739"],
  ["Cart.swift", "let a = 1\n", "e1c975c3f5310e33"],
  ["cart.dart", "var a = 1;\n", "0f18d8daf6d5159c"],
  ["cart.ipynb", '{ "cells": [{ "source": ["a = 1"] }] }\n', "cc0eb0e80c017aa4"],
  [
    "cart.js#Cart.total",
    "class Cart {\n  get total() {}\n  set total(n) { go(1); }\n}\n",
    "69fc8e98f7e11958",
  ],
  ["cart.py#retry", "def retry():\n    def wrapper():\n        return 1\n", "2d6ba5d1190c634d"],
  ["store.ts#useCart", "const useCart = create(() => ({ add() { go(1); } }));\n", "f3256613d92db565"],
  ["Door.h", DOOR, "5bb3dbb5ae4e8f96"],
  ["Gate.h#UDoor", DOOR, "85714e7473b5ae30"],
  ["Hatch.h#Mesh", DOOR.replace("Speed = 1", "Speed"), "6fd5bb092068bdaa"],
];

const pathOf = (place: string) => place.replace(/#.*/, "");
const all = (state: string) => Object.fromEntries(ANCHORED.map(([place]) => [`On ${place}`, state]));

test("a team's notes from the first release are current until their code changes", async () => {
  using box = new Sandbox();
  const repo = await shop(box);
  repo.commit("Add", Object.fromEntries(ANCHORED.map(([place, text]) => [pathOf(place), text])));
  for (const [place, , print] of ANCHORED) {
    const { file } = await remember(repo, `On ${place}`, {
      about: [place.replace("#Mesh", "#Open")],
      share: true,
    });
    const written = repo.read(file).replace(/(?<=^seen:\n.*: "?)[0-9a-f]{16}/m, print);
    expect(written).toContain(print);
    // The first release took this field for a top-level variable, which is no symbol now.
    repo.write(file, written.replaceAll("#UDoor.Open", "#Mesh"));
  }
  repo.commit("Share");
  box.git("clone", `file://${repo.path}`, "mate");
  const mate = box.at("mate");
  await initProject(mate);
  expect(await states(mate)).toEqual(all("current"));

  await remember(mate, "Anchored now", { about: ["Gate.h#UDoor"] });
  expect(await states(mate)).toEqual({ ...all("current"), "Anchored now": "current" });
  mate.git("mv", "Gate.h", "Moved.h");
  expect(await states(mate)).toEqual({ ...all("current"), "Anchored now": "current" });
  mate.git("mv", "Moved.h", "Gate.h");

  for (const [place, text] of ANCHORED) mate.write(pathOf(place), text.replace("1", "2"));
  expect(await states(mate)).toEqual({ ...all("changed"), "Anchored now": "changed" });
});
