import { project, text } from "@lorepin/feature-testkit";
import { Sandbox } from "@lorepin/testkit";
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
  expect(await related("routes.js")).toContain("since the index leaves this one out");
});
