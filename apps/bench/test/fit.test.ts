// The fit on made-up data, whose labels come from the product's own scoring with weights that the test chose.
import { FILE_WEIGHTS } from "@lorepin/recall/internal";
import { fileScorer, SEARCH_WEIGHTS } from "@lorepin/summarizer/internal";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { crossValidate } from "../src/fit/cross-validation.ts";
import { fitter } from "../src/fit/fit.ts";
import { FILE_ODDS, fileExample } from "../src/fit/related.ts";
import { FILE_RANKING, fileGroup } from "../src/fit/search.ts";

/** The same numbers in every run. */
function randomNumbers() {
  let state = 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

const times = (length: number, make) => Array.from({ length }, (_, at) => make(at));
const groupOf = (examples) => (work) => work(examples);
const near = (value: number) => expect.closeTo(value, 0);

test("a logistic regression finds the weights that made its labels, and leaves alone those that had no say", async () => {
  const random = randomNumbers();
  const truth = { ...FILE_WEIGHTS, bias: -3, text: 0.5, path: 4 };
  const paths = times(200, (at) => `src/${at}.ts`);
  const example = () => {
    const signal = () => Float64Array.from(paths, random);
    const signals = {
      paths,
      indexOf: new Map(paths.map((path, at) => [path, at])),
      signals: { text: signal(), path: signal() },
      mentions: new Map(),
    };
    const scores = fileExample({ signals, weighed: [], edited: [] }).scorer(truth)(truth);
    const edited = paths.filter((path) => random() < 1 / (1 + Math.exp(-scores.get(path))));
    return fileExample({ signals, weighed: [], edited });
  };
  const { weights, unused, heldOut } = await crossValidate(
    FILE_ODDS,
    times(2, () => groupOf(times(10, example))),
  );
  expect(weights).toEqual({ ...FILE_WEIGHTS, bias: near(-3), text: near(0.5), path: near(4) });
  expect(unused).toEqual(Object.keys(truth).filter((name) => !["bias", "text", "path"].includes(name)));
  const loss = heldOut.find(({ name }) => name.startsWith("Log loss"));
  expect(loss.fitted).toBeLessThan(loss.present - loss.margin);
});

/** Ten files with random signals, of which one is drawn as the answer by its score under `truth`. */
function rankingExample(random, truth: object) {
  const files = times(10, (file) => ({
    file,
    role: 1,
    signals: { text: random(), path: random(), churn: random() },
  }));
  const scoresBy = (weights) =>
    new Map(files.map((it) => [String(it.file), fileScorer({ ...SEARCH_WEIGHTS, files: weights })(it)]));
  const noisy = Array.from(scoresBy(truth), ([id, score]) => ({
    id,
    score: score - Math.log(-Math.log(random())),
  }));
  return { right: new Set([noisy.sort((a, b) => b.score - a.score)[0].id]), scorer: () => scoresBy };
}

test("a ranking's weights are found in their true proportions", async () => {
  const random = randomNumbers();
  const examples = times(1500, () => rankingExample(random, { text: 2, path: 6, churn: 0 }));
  const { text, path, churn } = (await fitter(FILE_RANKING)([groupOf(examples)])).weights;
  expect([(6 * text) / path, (6 * churn) / path]).toEqual([near(2), near(0)]);
});

test("a group is scored with weights that were fitted without it", async () => {
  const random = randomNumbers();
  const groups = [
    { text: 9, path: 0, churn: 0 },
    { text: 0, path: 9, churn: 0 },
  ].map((truth) => groupOf(times(100, () => rankingExample(random, truth))));
  // What one group teaches is wrong for the other.
  for (const { present, fitted, margin } of (await crossValidate(FILE_RANKING, groups)).heldOut)
    expect(fitted).toBeLessThan(present - margin);
});

test("repeated rounds find a weight that scores are not linear in, within its limits", async () => {
  const example = (isRight: boolean) => ({
    right: new Set(isRight ? ["a"] : []),
    scorer: () => (weights) => new Map([["a", Math.log(weights.odds)]]),
  });
  const group = groupOf(times(4000, (at) => example(at % 4 > 0)));
  const model = { title: "", kind: "log odds", present: { odds: 1 }, rounds: 5 };
  expect((await fitter(model)([group])).weights.odds).toBeCloseTo(3, 1);
  expect((await fitter({ ...model, limits: { odds: [0, 2] } })([group])).weights.odds).toBe(2);
});

test("the real search ranks by the table that it is given", async () => {
  using box = new Sandbox();
  const repo = box.repo("shop", {
    "src/refund-policy.js": "export const days = 30;\n",
    "src/terms.js":
      "// A refund follows the policy.\nexport const text = 'Ask for a refund under our policy';\n",
  });
  const none = Object.fromEntries(Object.keys(SEARCH_WEIGHTS.files).map((name) => [name, 0]));
  const group = fileGroup(repo, [{ query: "the refund policy", gold: [] }]);
  const firstBy = (weights) => group(async ([{ scorer }]) => [...scorer(weights)(weights).keys()][0]);
  expect(await firstBy({ ...none, path: 1 })).toBe("src/refund-policy.js");
  expect(await firstBy({ ...none, window: 1 })).toBe("src/terms.js");
});

test("data that cannot be fitted is refused", async () => {
  const random = randomNumbers();
  const groupBy = (truth) => groupOf(times(50, () => rankingExample(random, truth)));
  const backwards = groupBy({ text: -9, path: -9, churn: -9 });
  await expect(crossValidate(FILE_RANKING, [backwards])).rejects.toThrow("needs two or more");
  await expect(fitter(FILE_RANKING)([backwards])).rejects.toThrow("no better than chance");
  await expect(fitter(FILE_RANKING)([groupOf([])])).rejects.toThrow("No right answer");
});
