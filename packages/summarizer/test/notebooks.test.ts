import { data, project, text } from "@lorepin/feature-testkit";
import { Sandbox, SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { fingerprintsOf } from "../src/anchors/fingerprints.ts";
import { notebookText } from "../src/languages/notebook.ts";
import { outlineSource } from "../src/outline/source.ts";

const TOKEN = SECRETS["a GitHub token"].value;
const SOURCE = ["def churn_rate(users):\n", '    return users["left"] / 2'];

test("a notebook with large outputs is searched and read by its cells, on the lines of the file", async () => {
  using box = new Sandbox();
  const repo = await project(box);
  const outputs = [{ text: [`walrus ${TOKEN}\n`] }, { data: { "image/png": "iVBORw0K".repeat(400_000) } }];
  const json = JSON.stringify({ cells: [{ cell_type: "code", outputs, source: SOURCE }] }, null, 1);
  repo.commit("Add", { "churn.ipynb": json });
  const line = json.split("\n").findIndex((it) => it.includes("def churn_rate")) + 1;

  expect(await text(repo, "search", { query: "churn rate of users" })).toMatch(
    new RegExp(String.raw`churn\.ipynb[\s\S]*\b${line}\b.*def churn_rate\(users\)`),
  );
  expect(await text(repo, "search", { query: "the walrus" })).not.toContain("churn.ipynb");
  expect(await text(repo, "read", { file: "churn.ipynb#churn_rate" })).toContain(
    `not the file's JSON. The line numbers are the file's.\n${line}\tdef churn_rate(users):\n${line + 1}\t    return users["left"] / 2`,
  );
  for (const more of [{}, { full: true }, { lines: "1-" }]) {
    const answer = JSON.stringify(await data(repo, "read", { file: "churn.ipynb", ...more }));
    expect(answer).toContain("churn_rate");
    expect(answer).not.toMatch(new RegExp(`${TOKEN}|iVBOR`));
  }
});

test("a notebook on one line gets lines of its own, and says so", () => {
  expect(notebookText(JSON.stringify({ cells: [{ cell_type: "code", source: SOURCE.join("") }] }))).toEqual({
    text: `# %%\n${SOURCE.join("")}\n`,
    hasFileLines: false,
  });
});

test("a notebook that is cut short still hides its outputs", () => {
  const json = JSON.stringify({ cells: [{ source: SOURCE, outputs: [{ text: [TOKEN, "more"] }] }] }, null, 1);
  expect(notebookText(json.slice(0, json.indexOf("more"))).text.trim()).toBe(`# %%\n${SOURCE.join("")}`);
});

test("the cells of another kernel are not read as Python", async () => {
  const notebook = { cells: [{ source: ["size = 1"] }], metadata: { kernelspec: { language: "R" } } };
  expect((await outlineSource("a.ipynb", JSON.stringify(notebook, null, 1))).symbols).toEqual([]);
});

test("a word of a notebook's outputs is never the clue that a shared note holds", async () => {
  const json = JSON.stringify(
    { cells: [{ outputs: [{ text: ["averylongprivateword"] }], source: SOURCE }] },
    null,
    1,
  );
  expect((await fingerprintsOf("a.ipynb", json, [""])).get("").clue).toBe("churn_rate");
});

test("JSON that is nested too deeply gives a notebook without cells", () => {
  expect(notebookText(`{"cells":${"[".repeat(100_000)}`).text).toBe("");
});

const notebookOf = (source: string[], outputs: object[] = []) =>
  JSON.stringify(
    { cells: [{ cell_type: "code", outputs, source: source.map((line) => `${line}\n`) }] },
    null,
    1,
  );

test("a cell's own comments and continued lines lose no symbol", async () => {
  const cell = [
    "# %% load data",
    "def load():",
    '    return ("%s"',
    "        %name)",
    "def save():",
    "    pass",
  ];
  expect((await outlineSource("a.ipynb", notebookOf(cell))).symbols.map(({ name }) => name)).toEqual([
    "load",
    "save",
  ]);
});

test("a conflict marker does not bring the outputs into search", async () => {
  using box = new Sandbox();
  const json = notebookOf(["def load(): pass"], [{ text: ["walrus\n"] }]);
  const repo = box.repo("lab", { "a.ipynb": `<<<<<<< HEAD\n${json}\n=======\n${json}\n>>>>>>> other\n` });
  expect(await data(repo, "search", { query: "walrus" })).toEqual([]);
  expect(await data(repo, "search", { query: "load" })).toHaveLength(1);
});

test("a fingerprint changes with a cell's shell command, and not with its outputs", async () => {
  const prints = async (command: string, outputs?: object[]) => {
    const found = await fingerprintsOf("a.ipynb", notebookOf(["def load():", `    !${command}`], outputs), [
      "",
      "load",
    ]);
    return [...found.values()].map(({ print }) => print);
  };
  const [file, symbol] = await prints("ls");
  expect(await prints("ls", [{ text: ["a.csv\n", "b.csv\n"] }])).toEqual([file, symbol]);
  expect((await prints("rm a.csv")).filter((it) => it === file || it === symbol)).toEqual([]);
});
