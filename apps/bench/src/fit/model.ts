// What a fit is given: one of the product's tables of weights, and examples that the product scores with any such table.

export type Weights<Name extends string = string> = Record<Name, number>;

/** The score of each candidate, by its id. */
export type Scores = Map<string, number>;

export interface Example<Name extends string> {
  /** The ids of the right answers, whether or not they become candidates. */
  right: Set<string>;
  /**
   * Finds the candidates with these weights. The result scores them with the same weights or with slightly different
   * ones, which spares a fit the search for each weight that it varies.
   */
  scorer(weights: Weights<Name>): (nearby: Weights<Name>) => Scores | Promise<Scores>;
}

/**
 * The examples from one source, such as a repository, which are held out together. It calls `work` with them while the
 * index that they search is open.
 */
export type Group<Name extends string> = <T>(work: (examples: Example<Name>[]) => Promise<T>) => Promise<T>;

export interface Model<Name extends string> {
  /** Says what the table is for, and where it is. */
  title: string;
  present: Weights<Name>;
  /** In a ranking only the order counts. With log odds, each score also says how likely its candidate is to be right. */
  kind: "ranking" | "log odds";
  /** The lowest and highest values that make sense. */
  limits?: Partial<Record<Name, [number, number]>>;
  /** If scores are not linear in the weights, the fit is repeated from its own result, this many times in all. */
  rounds?: number;
  /** The change of a weight by which its effect is measured. Scores of less than double precision need a larger one. */
  step?: number;
}

/** Keeps the highest score of each id. */
export const bestScores = (scored: [id: string, score: number][]): Scores =>
  new Map(scored.toSorted((a, b) => a[1] - b[1]));

export const mapExamples = <Name extends string, T>(
  group: Group<Name>,
  work: (example: Example<Name>) => Promise<T>,
): Promise<T[]> => group((examples) => Array.fromAsync(examples, work));
