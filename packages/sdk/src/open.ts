import { suggest } from "@lorepin/automations/internal";
import { exclusionsAt } from "@lorepin/clients";
import {
  type core,
  type Env,
  type Feature,
  type Host,
  type Load,
  LorepinError,
  type Operation,
  type Outcome,
  openProject,
  type Project,
  type ProjectOptions,
  requireLocation,
  runOperation,
} from "@lorepin/core-store";
import { clip, oneLine } from "@lorepin/core-store/internal";
import type * as z from "zod";
import type { AnyFeature } from "./all-features.ts";
import { withCore } from "./with-core.ts";

/** The names of the given features' operations, and of the core operations. */
export type OperationName<Used extends Feature> = NamesIn<Used | typeof core>;
type NamesIn<Used> = Used extends Feature<infer Own> ? keyof Own & string : never;
type OperationIn<Used, Name> =
  Used extends Feature<infer Own> ? (Name extends keyof Own ? Awaited<ReturnType<Own[Name]>> : never) : never;

/** What the operation of that name takes. */
export type InputOf<Used extends Feature, Name> =
  OperationIn<Used | typeof core, Name> extends { input: infer Input } ? z.input<Input> : never;

/** The data that the operation of that name returns. */
export type OutputOf<Used extends Feature, Name> =
  OperationIn<Used | typeof core, Name> extends { run(...args: never[]): infer Output }
    ? Awaited<Output>
    : never;

/** The arguments of `run` after the name. The input may be left out if it has no required field. */
export type InputArguments<Input> = Record<string, never> extends Input ? [input?: Input] : [input: Input];

/** Where Lorepin is opened, and for whom. */
export interface LorepinOptions<Used extends Feature = Feature> extends Omit<Host, "env" | "features"> {
  /** The default is `process.env`. */
  env?: Env;
  /** The default is all features. The dependencies of the listed ones are added. */
  features?: readonly Used[];
}

/** Lorepin in one folder. It keeps nothing open between calls, so it needs no closing. */
export interface Lorepin<Used extends Feature = Feature> {
  /** The features in use, each after the ones that it needs. */
  features: readonly Feature[];
  /**
   * Runs an operation that no feature lists, such as a tool or one of your own. To pass input that is only known at run
   * time, give the operation the plain type `Operation`.
   */
  run<Input extends z.ZodObject, Output>(
    operation: Operation<Input, Output>,
    ...input: InputArguments<z.input<Input>>
  ): Promise<Outcome<Output>>;
  /** Runs an operation exactly as the command of that name does. A failure is thrown as a `LorepinError`. */
  run<Name extends OperationName<Used>>(
    name: Name,
    ...input: InputArguments<InputOf<Used, Name>>
  ): Promise<Outcome<OutputOf<Used, Name>>>;
  /** Opens the project's store, for direct access. Declare the result with `using`. */
  openProject(options?: Pick<ProjectOptions, "busyTimeoutMs" | "signal">): Project;
}

/** The loaders of the features' operations, by name. */
export const operationsOf = (features: readonly Feature[]): Map<string, Load<Operation>> =>
  new Map(features.flatMap(({ operations }) => Object.entries(operations)));

async function findOperation(features: readonly Feature[], name: string, input: object): Promise<Operation> {
  const operations = operationsOf(features);
  const operation = await operations.get(name)?.(features);
  if (!operation)
    throw new LorepinError("NOT_FOUND", `There is no operation ${clip(oneLine(name), 60)}.`, {
      hint: `${suggest(name, [...operations.keys()])} If the name is right, add its feature to \`features\`.`,
    });
  // An unknown field is an error, or a misspelt filter would silently match everything.
  const fields = Object.keys(operation.input.shape);
  const unknown = Object.entries(input).find(
    ([field, value]) => value !== undefined && !fields.includes(field),
  )?.[0];
  if (unknown === undefined) return operation;
  throw new LorepinError("USAGE", `There is no field ${clip(oneLine(unknown), 60)}.`, {
    hint: `Choose from: ${fields.join(", ") || "none"}.`,
  });
}

/** Opens Lorepin in a folder. The command line, the servers, the daemon and the extension all start here. */
export async function openLorepin<Used extends Feature = AnyFeature>(
  options: LorepinOptions<Used>,
): Promise<Lorepin<Used>> {
  const { cwd, env = process.env, isToolCall } = options;
  const features = withCore(options.features ?? (await import("./all-features.ts")).ALL_FEATURES);
  // A tool call that brings no exclusions is held to the rules of all clients.
  const exclusions = options.exclusions ?? (isToolCall ? exclusionsAt(cwd, { env }) : undefined);
  const host: Host = { ...options, env, features, exclusions };
  const run = async (what: string | Operation, input: object = {}): Promise<Outcome<unknown>> =>
    runOperation(typeof what === "string" ? await findOperation(features, what, input) : what, input, host);
  return {
    features,
    run: run as Lorepin<Used>["run"],
    openProject: (more) => openProject(requireLocation(cwd), { env, features, ...more }),
  };
}
