import { Clock, data, project, run, text } from "@lorepin/feature-testkit";
import { LARGE, Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

test("a file is only said to have no importer if all that could import it was parsed", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.commit("Add styles", {
    "a.css": "a {}\n",
    "a.sql": "SELECT 1;\n",
    "yarn.lock": "# Locked\n",
    "a.json": "{}\n",
  });
  const related = (file: string) => text(repo, "read", { file, related: true });
  const outline = () => text(repo, "outline", { file: "src/cart.js" });
  expect(await related("src/cart.js")).toBe("No file imports src/cart.js, and none usually changes with it.");
  expect(await outline()).toContain("(0 importers");
  for (const file of ["a.css", "a.json"])
    expect(await related(file)).toMatch(
      /^No importer of .* was found.*\nNot checked for imports: most ways of using/,
    );

  repo.write("index.html", '<script type="module">import "./src/cart.js";</script>\n');
  repo.write("routes.js", '// @generated\nimport "./src/cart.js";\n');
  box.repo(`${repo.path.slice(box.path.length + 1)}/plugin`, { "a.js": 'import "../src/cart.js";\n' });
  expect(await related("src/cart.js")).toBe(
    "No importer of src/cart.js was found, and none usually changes with it.\n" +
      "Not checked for imports: 1 .html file, 1 skipped file, 1 submodule",
  );
  expect(await outline()).toContain("(no importer found");
  repo.write("private/a.js", 'import "../src/cart.js";\n');
  repo.write(".claude/settings.json", JSON.stringify({ permissions: { deny: ["Read(./private/**)"] } }));
  expect(await text(repo, "read", { file: "src/cart.js", related: true }, { client: "claude-code" })).toMatch(
    /^No importer.*, 1 excluded file$/s,
  );
  expect(await related("routes.js")).toContain("since the index leaves this one out");
});

test("a whole file does not wait for a large index, and claims nothing of its importers", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.write("steps.js", LARGE);
  repo.write("run.js", 'import "./steps.js";\nimport "./src/cart.js";\n');
  for (const name of ["a", "b", "c"]) repo.write(`${name}.txt`, `${name} few words\n`.repeat(100_000));
  // A file that was saved a moment ago is read again at each call.
  using _ = new Clock().advance(60_000);
  expect(await run(repo, "read", { file: "src/cart.js" })).toMatchObject({
    text: expect.stringMatching(/^src\/cart.js:1 \(1 line\)\nexport/),
    data: { importers: [], unchecked: [expect.stringContaining("not up to date")] },
    warnings: [expect.stringContaining("Importers are left out")],
  });
  expect(await text(repo, "read", { file: "steps.js" })).toContain(
    "Risk: unknown (the index is not up to date)\nSymbols:\n2-10 step0(",
  );
  expect((await data(repo, "read", { file: "steps.js", related: true })).importers).toEqual(["run.js"]);
  expect(await text(repo, "read", { file: "src/cart.js" })).toContain("Imported by: run.js");
});

test("a component of a Nuxt app is not said to have no importer", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  repo.commit("Add an app", {
    "web/nuxt.config.ts": "export default {};\n",
    "web/components/Row.vue": "<template />\n",
  });
  const related = (file: string) => text(repo, "read", { file, related: true });
  expect(await related("web/components/Row.vue")).toMatch(/^No importer.*what Nuxt imports automatically$/s);
  expect(await related("src/cart.js")).toMatch(/^No file imports/);
});
