import { explain } from "@lorepin/core-store";
import type { Household } from "./household.ts";

const TURN_MS = 500;

/** Projects take turns, so that fifty do not start git or open their stores at once. What is slow goes on beside the rest. */
export async function briefly(work: Promise<void> | undefined): Promise<void> {
  const turn = Promise.withResolvers<void>();
  using _ = setTimeout(turn.resolve, TURN_MS);
  await Promise.race([work, turn.promise]);
}

/** One project's work that is under way, and its faults. Both go by a name. */
export class Jobs {
  readonly running = new Map<string, Promise<void>>();
  readonly faults = new Map<string, string>();
  /** How many have been begun in all. */
  begun = 0;
  readonly #root: string;
  readonly #house: Household;

  constructor(root: string, house: Household) {
    this.#root = root;
    this.#house = house;
  }

  /** Unless one of that name is under way. Its failure is a fault until it next succeeds. */
  begin(name: string, work: () => Promise<unknown>): void {
    if (this.running.has(name) || this.#house.closing.aborted) return;
    this.begun++;
    this.running.set(
      name,
      this.attempt(name, work).finally(() => this.running.delete(name)),
    );
  }

  attempt(name: string, work: () => Promise<unknown>): Promise<void> {
    return work().then(
      () => this.note(name),
      (error) => this.note(name, explain(error)),
    );
  }

  /** A fault is logged when it begins, and not at every look. What goes wrong because the daemon is stopping is none. */
  note(name: string, fault?: string): void {
    if (!fault) return void this.faults.delete(name);
    if (this.#house.closing.aborted || fault === this.faults.get(name)) return;
    this.#house.log(`${this.#root}: ${fault}`);
    this.faults.set(name, fault);
  }
}
