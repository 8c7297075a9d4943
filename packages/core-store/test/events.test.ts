import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { EventLog } from "../src/events/events.ts";
import { Store } from "../src/store/store.ts";

/** Gives the writes that the process acknowledged. With `killAfterMs` it is killed that long after its first. */
async function write(file: string, name: string, count: number, killAfterMs?: number) {
  const child = spawn(
    process.execPath,
    [join(import.meta.dirname, "writer.mjs"), file, name, String(count)],
    { env: { NODE_COMPILE_CACHE: join(file, "../../compiled") } },
  );
  let [output, errors] = ["", ""];
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  child.stderr.on("data", (chunk) => {
    errors += chunk;
  });
  if (killAfterMs !== undefined)
    child.stdout.once("data", () => sleep(killAfterMs).then(() => child.kill("SIGKILL")));
  await once(child, "close");
  expect(errors).toBe("");
  return output.split("\n").filter(Boolean);
}

function messagesIn(file: string) {
  const store = Store.open(file);
  store.verify();
  const messages = new EventLog(store).list({ limit: 1e6 }).map(({ message }) => message);
  store.close();
  return messages;
}

test("8 processes that create the store together and add 50 events each keep all 400", async () => {
  using box = new Sandbox();
  const file = join(box.path, "lorepin", "store.db");
  const written = await Promise.all(
    Array.from({ length: 8 }, (_, index) => write(file, `writer-${index}`, 50)),
  );
  expect(written.flat()).toHaveLength(400);
  expect(messagesIn(file).sort()).toEqual(written.flat().sort());
});

test("writers killed at random, 100 times, lose nothing that they acknowledged", async () => {
  using box = new Sandbox();
  const file = join(box.path, "lorepin", "store.db");
  const delays = await fc.sample(fc.noBias(fc.nat(40)), { seed: 1, numRuns: 100 });
  // One that ends by itself leaves its compiled code for the others.
  const acknowledged = await write(file, "first", 1);
  const lane = async () => {
    while (delays.length > 0)
      acknowledged.push(...(await write(file, `writer-${delays.length}`, 1e5, delays.pop())));
  };
  await Promise.all([lane(), lane(), lane()]);
  const stored = new Set(messagesIn(file));
  expect(acknowledged.length).toBeGreaterThanOrEqual(100);
  expect(acknowledged.filter((message) => !stored.has(message))).toEqual([]);
});

test("events come newest first, by filter and in pages, and a known id is kept once", () => {
  const events = new EventLog(Store.temporary());
  const add = (message: string, rest: object) =>
    events.append({ type: "note", message, branch: "a/b", source: "log", ...rest });
  add("second", { at: 2900 });
  add("third", { at: 2100, branch: "a__b" });
  add("first", { at: 1000, type: "deploy", id: "one" });
  expect(add("again", { id: "one" })).toMatchObject({ message: "first", at: "1970-01-01T00:00:01.000Z" });

  const list = (query: object) => events.list({ limit: 10, ...query }).map(({ message }) => message);
  expect(list({})).toEqual(["third", "second", "first"]);
  expect(list({ limit: 1, skip: 1 })).toEqual(["second"]);
  expect(list({ branch: "a/b" })).toEqual(["second", "first"]);
  expect(list({ types: ["deploy"] })).toEqual(["first"]);
  expect(list({ since: 2500 })).toEqual(["third", "second"]);
  expect(list({ types: ["' OR 1=1 --", "other"] })).toEqual([]);
});
