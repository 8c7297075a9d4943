// Conditional logistic regression. The loss is convex, so Newton's method finds its one minimum in a few steps.
import { Matrix, solve } from "ml-matrix";

const MAX_STEPS = 50;
const MAX_HALVINGS = 30;
const TOLERANCE = 1e-7;

/** Its score is `offset` plus each feature times its coefficient. */
export interface Candidate {
  offset: number;
  features: number[];
  isRight: boolean;
}

/** Candidates that compete, of which at least one is right. */
export type Choice = Candidate[];

const dot = (a: number[], b: number[]): number => a.reduce((sum, it, i) => sum + it * (b[i] as number), 0);

/** The logarithm of each candidate's probability, by softmax. */
function logChances(choice: Choice, coefficients: number[]): number[] {
  const scores = choice.map(({ offset, features }) => offset + dot(features, coefficients));
  const best = scores.reduce((a, b) => Math.max(a, b));
  const total = best + Math.log(scores.reduce((sum, score) => sum + Math.exp(score - best), 0));
  return scores.map((score) => score - total);
}

/** The right candidates share the target equally. */
function targets(choice: Choice): number[] {
  const count = choice.filter(({ isRight }) => isRight).length;
  return choice.map(({ isRight }) => Number(isRight) / count);
}

function lossOf(choices: Choice[], coefficients: number[], penalties: number[]): number {
  const squares = coefficients.map((it) => it ** 2);
  return choices.reduce(
    (sum, choice) => sum - dot(targets(choice), logChances(choice, coefficients)),
    dot(penalties, squares) / 2,
  );
}

function newtonStep(choices: Choice[], coefficients: number[], penalties: number[]): number[] {
  const gradient = coefficients.map((it, i) => it * (penalties[i] as number));
  const hessian = Matrix.diag(penalties).to2DArray();
  const add = (to: number[], factor: number, values: number[]): void => {
    for (let i = 0; i < to.length; i++) (to[i] as number) += factor * (values[i] as number);
  };
  for (const choice of choices) {
    const [chances, wanted] = [logChances(choice, coefficients).map(Math.exp), targets(choice)];
    const mean = coefficients.map(() => 0);
    for (const [at, { features }] of choice.entries()) add(mean, chances[at] as number, features);
    for (const [at, { features }] of choice.entries()) {
      const centred = features.map((it, i) => it - (mean[i] as number));
      add(gradient, -(wanted[at] as number), centred);
      for (const [i, row] of hessian.entries())
        add(row, (chances[at] as number) * (centred[i] as number), centred);
    }
  }
  return solve(hessian, Matrix.columnVector(gradient)).to1DArray();
}

/** Returns the coefficients that make the right candidates likeliest. Each one's penalty, above 0, pulls it to 0. */
export function regress(choices: Choice[], penalties: number[]): number[] {
  let coefficients = penalties.map(() => 0);
  let loss = lossOf(choices, coefficients, penalties);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const [from, before, step] = [coefficients, loss, newtonStep(choices, coefficients, penalties)];
    // Far from the minimum, a whole step can overshoot it.
    for (let halvings = 0; halvings < MAX_HALVINGS && loss >= before; halvings++) {
      coefficients = from.map((it, i) => it - (step[i] as number) / 2 ** halvings);
      loss = lossOf(choices, coefficients, penalties);
    }
    if (before - loss <= TOLERANCE * before) return coefficients;
  }
  throw new Error(`The regression found no minimum in ${MAX_STEPS} steps.`);
}
