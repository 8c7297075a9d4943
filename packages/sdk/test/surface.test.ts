// The libraries' public surface: what it is, that it is documented, and that the READMEs' examples work.
import { globSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../../..");
const read = (file: string) => readFileSync(file, "utf8");

const PACKAGES = globSync(join(ROOT, "packages/*/package.json"))
  .sort()
  .map((file) => ({ folder: dirname(file), ...JSON.parse(read(file)) }))
  .filter((it) => !it.private);

/** The names that an index file passes on, each with the file that it takes it from. */
const exportsOf = (index: string) =>
  [...read(index).matchAll(/^export (?:type )?\{([^}]*)\} from "([^"]+)"/gm)].flatMap(([, names, from]) =>
    names
      .match(/\w+(?=\s*(?:,|$))/g)
      .map((name) => ({ name, from: from.startsWith(".") ? join(index, "..", from) : undefined })),
  );

const publicNames = ({ folder }) => exportsOf(join(folder, "src/index.ts"));
const examplesOf = ({ folder }) =>
  [...read(join(folder, "README.md")).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code);

test("the entry points and the public names are the pinned ones, since users' programs depend on them", async () => {
  expect(PACKAGES.flatMap(({ exports }) => Object.keys(exports)).length).toBeLessThanOrEqual(45);
  const lines = PACKAGES.map(
    (it) =>
      `${it.name} (${Object.keys(it.exports).join(", ")})\n${publicNames(it)
        .map(({ name }) => `  ${name}\n`)
        .sort()
        .join("")}`,
  );
  await expect(lines.join("\n")).toMatchFileSnapshot("surface.txt");
});

test.each(PACKAGES)("$name documents what it exports, and has a test script with tests", (it) => {
  const indexes = globSync(join(it.folder, "src/{index,internal}.ts"));
  const hasComment = ({ name, from }) =>
    new RegExp(`\\*/\\nexport (?:async )?[a-z*]+ ${name}\\b`).test(read(from));
  expect(
    indexes
      .flatMap(exportsOf)
      .filter((one) => one.from && !hasComment(one))
      .map(({ name }) => name),
  ).toEqual([]);
  const readme = read(join(it.folder, "README.md"));
  expect(
    publicNames(it)
      .map(({ name }) => name)
      .filter((name) => !readme.includes(`\`${name}\``)),
  ).toEqual([]);
  expect(examplesOf(it)).not.toEqual([]);
  expect(it.scripts.test).toBeDefined();
  expect(globSync(join(it.folder, "test/*.test.ts"))).not.toEqual([]);
});

/** A project of a user's, with every library installed. */
function withLibraries(box: Sandbox) {
  const project = box.folder("program");
  project.write("package.json", '{ "type": "module" }');
  box.folder("program/node_modules/@lorepin");
  const links = [
    ...PACKAGES.map(({ name, folder }) => [name, folder]),
    ["zod", join(ROOT, "packages/sdk/node_modules/zod")],
    ["hono", join(ROOT, "packages/http/node_modules/hono")],
    ["@types", join(ROOT, "node_modules/@types")],
  ];
  for (const [name, folder] of links) symlinkSync(folder, project.at(`node_modules/${name}`).path);
  return project;
}

test("the example in every README compiles, and uses only public entry points", () => {
  using box = new Sandbox();
  const project = withLibraries(box);
  for (const it of PACKAGES)
    for (const [index, code] of examplesOf(it).entries()) {
      expect(code).not.toContain("/internal");
      project.write(`${it.name.split("/")[1]}-${index}.ts`, code);
    }
  project.write(
    "tsconfig.json",
    JSON.stringify({ extends: join(ROOT, "tsconfig.base.json"), compilerOptions: { declaration: false } }),
  );
  const { stdout, status } = project.run(join(ROOT, "node_modules/.bin/tsc"), []);
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});
