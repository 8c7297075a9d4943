// Runs an operation as a command, or through the HTTP API.
import type { Load, Operation } from "@lorepin/core-store";
import { ALL_FEATURES } from "@lorepin/sdk";
import { operationsOf, withCore } from "@lorepin/sdk/internal";
import { CLI, type Folder, type Server } from "@lorepin/testkit";
import type { Run } from "./operations.ts";
import { Stopwatch } from "./stopwatch.ts";

const FEATURES = withCore(ALL_FEATURES);
export const OPERATIONS: Map<string, Load<Operation>> = operationsOf(FEATURES);

const labelOf = (name: string, variant?: string): string => (variant ? `${name}, ${variant}` : name);

function wordsOf({ positional = [] }: Operation, input: Record<string, unknown>): string[] {
  const inOrder = positional.map((field) => field.replace("...", ""));
  const options = Object.entries(input).filter(([field]) => !inOrder.includes(field));
  const optionWords = options.flatMap(([field, value]) => {
    const flag = field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    if (typeof value === "boolean") return value ? `--${flag}` : `--no-${flag}`;
    return [value].flat().map((it) => `--${flag}=${it}`);
  });
  return [...optionWords, "--", ...inOrder.flatMap((field) => input[field] ?? []).map(String)];
}

/** `seen` gains the name of each operation that is run. */
export const asCommand = (watch: Stopwatch, seen: Set<string>): Run =>
  (async (name: string, input: Record<string, unknown> = {}, variant?: string) => {
    seen.add(name);
    const operation = (await OPERATIONS.get(name)?.(FEATURES)) as Operation;
    const command = [
      process.execPath,
      CLI,
      ...name.split(" "),
      "--json",
      "--yes",
      ...wordsOf(operation, input),
    ];
    return JSON.parse(await watch.process(labelOf(name, variant), command));
  }) as Run;

/** An operation that the API does not offer is run all the same, without being timed, since later steps may need it. */
export async function throughApi(watch: Stopwatch, repo: Folder, { origin, token }: Server): Promise<Run> {
  const request = async (path: string, body?: object): Promise<{ data: unknown }> => {
    const options = { method: body ? "POST" : "GET", body: JSON.stringify(body) };
    const response = await fetch(`${origin}/api/${path}`, {
      ...options,
      headers: { authorization: `Bearer ${token}` },
    });
    if (!response.ok) throw new Error(`${path} failed: ${await response.text()}`);
    return response.json() as Promise<{ data: unknown }>;
  };
  const offered = JSON.stringify(await request("operations"));
  const untimed = asCommand(new Stopwatch(repo), new Set());
  return (async (name: string, input: object = {}, variant?: string) => {
    const path = name.replace(" ", "/");
    if (!offered.includes(`"/api/${path}"`)) return untimed(name as "status", input);
    return (await watch.call(`API ${labelOf(name, variant)}`, () => request(path, input))).data;
  }) as Run;
}
