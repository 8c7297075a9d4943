import { Conversation, data, failure, project, text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

const SOURCE = "export function brew() {}\n";
const FORMS = [
  ["NFC", "NFD"],
  ["NFD", "NFC"],
];

// macOS makes the two spellings one file, and there git and the disk may each report another.
const onLinux = test.runIf(process.platform === "linux");

onLinux.each(FORMS)("a path that is saved in %s can be named in %s", async (savedAs, typedAs) => {
  using box = new Sandbox();
  const repo = await project(box);
  const [path, file] = [savedAs, typedAs].map((form) => "crème/한글/café.js".normalize(form));
  const [savedFolder, folder] = [savedAs, typedAs].map((form) => "crème/".normalize(form));
  repo.commit("Brew coffee", { [path]: SOURCE, "src/tea.js": SOURCE });
  for (const given of [file, `${file}#brew`, `${file}:1`, `${folder}#brew`, repo.at(file).path])
    expect((await data(repo, "read", { file: given })).path).toBe(path);
  expect((await data(repo, "outline", { file })).path).toBe(path);
  expect(await data(repo, "search", { query: "brew", path: folder })).toMatchObject([{ path }]);
  expect(await text(repo, "why", { place: `${file}#brew` })).toContain("Brew coffee");

  const anchors = async (input) => (await data(repo, "remember", input)).anchors;
  expect(await anchors({ text: "Never boil it", about: [`${file}#brew`] })).toMatchObject([
    { path, symbol: "brew" },
  ]);
  expect(await anchors({ text: `Grind first in ${file}` })).toMatchObject([{ path }]);
  expect(await anchors({ text: `All of ${folder} is perishable` })).toMatchObject([{ path: savedFolder }]);
  expect(await text(repo, "notes list", { about: file })).toContain("Never boil it");
  const call = { tool_name: "mcp__lorepin__read", tool_input: { file } };
  expect(await new Conversation(repo).hook("PostToolUse", call)).toContain("Never boil it");
});

onLinux.each(FORMS)("a rule in %s is not bypassed by a path in %s", async (savedAs, typedAs) => {
  using box = new Sandbox();
  const repo = await project(box);
  const saved = (name: string) => name.normalize(savedAs);
  for (const name of ["privé/a.js", "généré/a.js", "clés/.env"]) repo.write(saved(name), SOURCE);
  repo.write(".gitignore", saved("généré/\n"));
  for (const form of [savedAs, typedAs]) {
    repo.write(
      ".claude/settings.json",
      JSON.stringify({ permissions: { deny: ["Read(./privé/**)".normalize(form)] } }),
    );
    for (const [name, reason] of [
      ["privé/a.js", "deny rule"],
      ["généré/a.js", "ignored by git"],
      ["clés/.env", "keys or passwords"],
    ])
      expect(
        await failure(repo, "read", { file: name.normalize(typedAs) }, { client: "claude-code" }),
      ).toEqual({
        code: "REFUSED",
        text: expect.stringContaining(reason),
      });
  }
});

onLinux("of two files that differ only in normalization, the one that was named is read", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  for (const form of ["NFC", "NFD"]) repo.write("café.txt".normalize(form), form);
  for (const form of ["NFC", "NFD"])
    expect((await data(repo, "read", { file: "café.txt".normalize(form) })).excerpts[0].text).toBe(form);
});

onLinux.each(FORMS)(
  "a file that is saved in %s is found by a stack trace in %s",
  async (savedAs, typedAs) => {
    using box = new Sandbox();
    const repo = await project(box);
    const path = "crème/café.js".normalize(savedAs);
    // Search ignores accents, so by its words the other file is the better match.
    repo.commit("Add drinks", { [path]: "export const a = 1;\n", "creme/cafe.js": SOURCE });
    const query = `TypeError in brew\n    at /app/${path.normalize(typedAs)}:1:5`;
    expect((await data(repo, "search", { query }))[0].path).toBe(path);
  },
);
