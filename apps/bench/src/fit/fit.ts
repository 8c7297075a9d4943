// Fits a table of weights. It knows no signal: it changes each weight a little, and sees how the product's scores move.
import { type Example, type Group, type Model, mapExamples, type Weights } from "./model.ts";
import { type Choice, regress } from "./regression.ts";

const STEP = 1e-7;
/** Pulls each weight to its present value, so that one which the data says little about stays near it. */
const PENALTY = 1;
/** The scale of a ranking's scores is free. This only keeps it finite where every answer is ranked first. */
const SCALE_PENALTY = 0.01;

const namesOf = <Name extends string>({ present }: Model<Name>): Name[] => Object.keys(present) as Name[];

/**
 * Describes the example's scores near the weights `at` as a linear function. A candidate's offset is its score by the
 * present weights, and its features are what a rise of 1 in each weight adds.
 */
async function linearise<Name extends string>(
  model: Model<Name>,
  { scorer, right }: Example<Name>,
  at: Weights<Name>,
): Promise<Choice> {
  const { present, step = STEP } = model;
  const [names, score] = [namesOf(model), scorer(at)];
  const moved = await Array.fromAsync(names, (name) => score({ ...at, [name]: at[name] + step }));
  return Array.from(await score(at)).flatMap(([id, value]) => {
    // A candidate at the end of the list may drop off it.
    if (!moved.every((scores) => scores.has(id))) return [];
    const features = moved.map((scores) => ((scores.get(id) as number) - value) / step);
    const back = names.reduce(
      (sum, name, i) => sum + (present[name] - at[name]) * (features[i] as number),
      0,
    );
    return { offset: value + back, features, isRight: right.has(id) };
  });
}

/** Each candidate is right or wrong by itself, which is a choice between it and a score of 0. */
function changesOfLogOdds(examples: Choice[], penalties: number[]): number[] {
  const features = penalties.map(() => 0);
  return regress(
    examples.flat().map((it) => [it, { offset: 0, features, isRight: !it.isRight }]),
    penalties,
  );
}

/** The present score is one more feature, whose coefficient is the scale. That keeps the weights in their present units. */
function changesOfRanking(examples: Choice[], penalties: number[]): number[] {
  const choices = examples
    .filter((choice) => choice.some(({ isRight }) => isRight))
    .map((choice) => choice.map((it) => ({ ...it, offset: 0, features: [it.offset, ...it.features] })));
  const [scale = 0, ...changes] = regress(choices, [SCALE_PENALTY, ...penalties]);
  if (scale <= 0)
    throw new Error(
      "The present weights rank the right answers no better than chance. Check the data's labels.",
    );
  return changes.map((change) => change / scale);
}

function weightsFor<Name extends string>(model: Model<Name>, examples: Choice[]): Weights<Name> {
  if (!examples.some((choice) => choice.some(({ isRight }) => isRight)))
    throw new Error(
      "No right answer is among the candidates, so there is nothing to fit. Check the data's labels.",
    );
  const names = namesOf(model);
  const changes = (model.kind === "ranking" ? changesOfRanking : changesOfLogOdds)(
    examples,
    names.map(() => PENALTY),
  );
  const entries = names.map((name, i) => {
    const [least, most] = model.limits?.[name] ?? [-Infinity, Infinity];
    const weight = Math.min(most, Math.max(least, model.present[name] + (changes[i] as number)));
    return [name, Math.round(weight * 100) / 100];
  });
  return Object.fromEntries(entries);
}

export interface Fitted<Name extends string> {
  weights: Weights<Name>;
  /** The weights that change no score in this data. They keep their values. */
  unused: Name[];
}

/** Returns a function that fits the model on any groups. Its calls share the pass with the present weights. */
export function fitter<Name extends string>(
  model: Model<Name>,
): (groups: Group<Name>[]) => Promise<Fitted<Name>> {
  const lineariseAt = (group: Group<Name>, at: Weights<Name>): Promise<Choice[]> =>
    mapExamples(group, (example) => linearise(model, example, at));
  const atPresent = new Map<Group<Name>, Choice[]>();
  return async (groups) => {
    for (const group of groups)
      if (!atPresent.has(group)) atPresent.set(group, await lineariseAt(group, model.present));
    const first = groups.flatMap((group) => atPresent.get(group) ?? []);
    let weights = weightsFor(model, first);
    for (let round = 1; round < (model.rounds ?? 1); round++)
      weights = weightsFor(model, (await Array.fromAsync(groups, (it) => lineariseAt(it, weights))).flat());
    const isUsed = (i: number): boolean =>
      first.some((choice) => choice.some(({ features }) => features[i] !== 0));
    return { weights, unused: namesOf(model).filter((_, i) => !isUsed(i)) };
  };
}
