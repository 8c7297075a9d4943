// Scores the present and the fitted weights through the product's ranking, on groups that the fit has not seen.
import { type Fitted, fitter } from "./fit.ts";
import { type Example, type Group, type Model, mapExamples, type Weights } from "./model.ts";

const MAX_FOLDS = 4;

/** The figures of one example, by name. */
type Figures = Record<string, number>;

export interface HeldOutFigure {
  name: string;
  examples: number;
  present: number;
  fitted: number;
  /** Half the width of the difference's 95% interval. */
  margin: number;
}

export interface Comparison<Name extends string> extends Fitted<Name> {
  folds: number;
  heldOut: HeldOutFigure[];
}

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
const mean = (values: number[]): number => sum(values) / values.length;
const gainOf = (hits: boolean[]): number =>
  sum(hits.slice(0, 10).map((it, at) => Number(it) / Math.log2(at + 2)));

async function figuresOf<Name extends string>(
  { kind }: Model<Name>,
  { scorer, right }: Example<Name>,
  weights: Weights<Name>,
): Promise<Figures> {
  const ranked = Array.from(await scorer(weights)(weights)).sort((a, b) => b[1] - a[1]);
  const hits = ranked.map(([id]) => right.has(id));
  const losses = ranked.map(([id, score]) => Math.log1p(Math.exp(right.has(id) ? -score : score)));
  return {
    ...(right.size > 0 && {
      "NDCG@10": gainOf(hits) / gainOf(Array.from(right, () => true)),
      "Recall@5": sum(hits.slice(0, 5).map(Number)) / right.size,
      "First is right": Number(hits[0] ?? false),
    }),
    ...(kind === "log odds" && { "Log loss (less is better)": sum(losses) }),
  };
}

function summarise(pairs: [present: Figures, fitted: Figures][]): HeldOutFigure[] {
  const rows = pairs.flatMap(([present, fitted]) =>
    Object.entries(present).map(([name, before]) => ({ name, before, after: fitted[name] as number })),
  );
  return Array.from(
    Map.groupBy(rows, ({ name }) => name),
    ([name, own]) => {
      const [present, fitted] = [mean(own.map((it) => it.before)), mean(own.map((it) => it.after))];
      const squares = own.map(({ before, after }) => (after - before - (fitted - present)) ** 2);
      const margin = 1.96 * Math.sqrt(sum(squares) / (own.length - 1) / own.length);
      return { name, examples: own.length, present, fitted, margin };
    },
  );
}

/** The returned weights are fitted on all groups. Each group is scored with weights that were fitted without it. */
export async function crossValidate<Name extends string>(
  model: Model<Name>,
  groups: Group<Name>[],
): Promise<Comparison<Name>> {
  if (groups.length < 2)
    throw new Error(
      `A fit holds one source of examples out, so it needs two or more. It has ${groups.length}.`,
    );
  const [fit, folds] = [fitter(model), Math.min(MAX_FOLDS, groups.length)];
  const pairs: [Figures, Figures][][] = [];
  for (let fold = 0; fold < folds; fold++) {
    const heldOut = groups.filter((_, at) => at % folds === fold);
    const { weights } = await fit(groups.filter((group) => !heldOut.includes(group)));
    const both = async (example: Example<Name>): Promise<[Figures, Figures]> => [
      await figuresOf(model, example, model.present),
      await figuresOf(model, example, weights),
    ];
    for (const group of heldOut) pairs.push(await mapExamples(group, both));
  }
  return { ...(await fit(groups)), folds, heldOut: summarise(pairs.flat()) };
}

export async function printFit<Name extends string>(
  model: Model<Name>,
  groups: Group<Name>[],
): Promise<void> {
  console.error(`Fitting on ${groups.length} sources of examples.`);
  const { weights, unused, folds, heldOut } = await crossValidate(model, groups);
  const print = (name: string, present: string, fitted: string, note = ""): void =>
    console.log(`${name.padEnd(28)}${present.padStart(8)}${fitted.padStart(8)}  ${note}`.trimEnd());
  console.log(`\n${model.title}`);
  print("Weight", "Present", "Fitted");
  for (const name of Object.keys(weights) as Name[]) {
    const note = unused.includes(name) ? "no example has this signal" : "";
    print(name, model.present[name].toFixed(2), weights[name].toFixed(2), note);
  }
  print(`Held out, in ${folds} folds`, "Present", "Fitted");
  for (const { name, examples, present, fitted, margin } of heldOut) {
    const note = `difference ${(fitted - present).toFixed(3)} ± ${margin.toFixed(3)}; ${examples} examples`;
    print(name, present.toFixed(3), fitted.toFixed(3), note);
  }
}
