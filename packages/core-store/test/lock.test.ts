import { spawn } from "node:child_process";
import { once } from "node:events";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { lock } from "../src/store/lock.ts";

test("one process has the lock at a time, and one that is killed gives it up", async () => {
  using box = new Sandbox();
  const file = box.at("vectors.lock").path;
  const script = `const { lock } = await import(${JSON.stringify(new URL("../src/store/lock.ts", import.meta.url))});
    using held = await lock(process.argv[1], 0);
    console.log("held");
    await new Promise(() => setInterval(() => held, 1000));`;
  const holder = spawn(process.execPath, ["--input-type=module", "-e", script, file], { env: box.env });
  await once(holder.stdout, "data");
  expect(await lock(file, 0)).toBeUndefined();
  const waiting = lock(file, Number.POSITIVE_INFINITY);
  holder.kill("SIGKILL");
  {
    using _ = await waiting;
    expect(await lock(file, 0)).toBeUndefined();
  }
  using again = await lock(file, 0);
  expect(again).toBeDefined();
});
