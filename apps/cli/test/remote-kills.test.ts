// Three machines edit, forget and sync in any order. Some syncs are killed, and some run side by side.
import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { Conversation, data, memoryOf, network, sync, text } from "@lorepin/feature-testkit";
import { CLI, type Folder, holding, Sandbox } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";

/** A git that kills its caller at the nth call of a command, before or after doing the work. */
const killingGit = (git: string) => `#!/bin/sh
case " $* " in *" $KILL_COMMAND "*) echo >> "$KILL_COUNT";; *) exec '${git}' "$@";; esac
[ "$(wc -l < "$KILL_COUNT")" -eq "$KILL_AT" ] || exec '${git}' "$@"
[ "$KILL_WHEN" = before ] || '${git}' "$@"
kill -9 $PPID
`;

/** The second push deletes the replaced refs, and the second `config` comes between a merge and its purge. */
const KILLS = ["fetch 1", "cat-file 2", "config 2", "fast-import 1", "push 1", "push 1", "push 2"];

const pick = (list, n: number) => list[n % list.length];
/** No two share a long piece, which forgetting one would erase from the other. */
const sentence = (word: string) => `Keep in mind that ${word} is rounded, and ${word} only`;
const todos = (it: Folder) => data(it, "todo list");
const notes = (it: Folder) => data(it, "notes list");

async function onOne(list, n: number, edit: (id: string) => Promise<unknown>) {
  if (list.length > 0) await edit(pick(list, n).id);
}

/** Each writes its word, or takes words away. */
const EDITS: ((it: Folder, word: string, n: number) => Promise<unknown>)[] = [
  (it, word) => text(it, "todo add", { text: sentence(word) }),
  (it, word) => text(it, "remember", { text: `${word} is why ${word} exists`, detect: false }),
  (it, word) => text(it, "log", { type: "note", message: word }),
  (it, word) => text(it, "branch-notes", { text: word, append: true }),
  (it, word) => new Conversation(it).user(sentence(word)).write(`src/${Date.now()}.js`, "1;\n").end(),
  async (it, word, n) => onOne(await todos(it), n, (id) => text(it, "todo update", { id, tags: [word] })),
  async (it, word, n) => onOne(await notes(it), n, (id) => text(it, "notes edit", { id, why: word })),
  async (it, _word, n) => onOne(await todos(it), n, (id) => text(it, "todo remove", { id })),
];

const wordsIn = (value: unknown) => new Set(JSON.stringify(value).match(/word\d+x/g));

const on = fc.nat(2);
const step = fc.oneof(
  { weight: 6, arbitrary: fc.record({ on, edit: fc.nat(EDITS.length - 1), n: fc.nat(9) }) },
  { weight: 2, arbitrary: fc.record({ on, forget: fc.nat(99) }) },
  { weight: 3, arbitrary: fc.record({ on }) },
  {
    weight: 3,
    arbitrary: fc.record({ on, kill: fc.constantFrom(...KILLS), when: fc.constantFrom("before", "after") }),
  },
  { weight: 1, arbitrary: fc.constant({ together: true }) },
);

async function play(steps, seen: { kills: number; forgotten: number }) {
  using box = new Sandbox();
  const { desk, machine, readable } = await network(box);
  const all = [desk, await machine("laptop"), await machine("server")];
  chmodSync(box.write("shim/git", killingGit(box.run("sh", ["-c", "command -v git"]).stdout.trim())), 0o755);
  const [written, takenAway, forgottenWords, forgottenIds] = [0, 1, 2, 3].map(() => new Set<string>());

  for (const [n, step] of steps.entries()) {
    const it = all[step.on];
    if ("together" in step) {
      for (const ended of await Promise.all(all.map((one) => one.start("remote", "sync"))))
        expect(ended).toMatchObject({ status: 0 });
    } else if ("kill" in step) {
      const [KILL_COMMAND, KILL_AT] = step.kill.split(" ");
      const PATH = [box.at("shim").path, it.env.PATH].join(delimiter);
      const env = { PATH, KILL_COMMAND, KILL_AT, KILL_WHEN: step.when, KILL_COUNT: box.write("count", "") };
      const { signal, status, stderr } = it.run(process.execPath, [CLI, "remote", "sync"], { env });
      expect([signal ? 0 : status, stderr]).toEqual([0, ""]);
      seen.kills += Number(signal === "SIGKILL");
    } else if ("forget" in step || "edit" in step) {
      const before = wordsIn(await memoryOf(it));
      if ("edit" in step) await EDITS[step.edit](it, `word${n}x`, step.n);
      else {
        const found = [...(await todos(it)), ...(await notes(it)), ...(await data(it, "conversations list"))];
        const target = pick(found, step.forget);
        if (!target) continue;
        await text(it, "forget", { id: target.id });
        forgottenIds.add(target.id);
        for (const word of wordsIn(target.text ?? target.title)) forgottenWords.add(word);
      }
      const after = wordsIn(await memoryOf(it));
      for (const word of before.difference(after)) takenAway.add(word);
      for (const word of after.difference(before)) written.add(word);
      // An edit of something that another machine forgets goes with it.
      for (const item of [...(await todos(it)), ...(await notes(it))])
        for (const word of wordsIn(item)) written.add(`${word} ${item.id}`);
    } else await sync(it);
  }

  for (let round = 0, isQuiet = false; !isQuiet; round++) {
    expect(round, "The machines never stop sending").toBeLessThan(4);
    isQuiet = true;
    for (const it of all) isQuiet = (await sync(it)).sent.items === 0 && isQuiet;
  }
  const fresh = await machine("fresh");
  for (const it of [fresh, ...all]) await sync(it);
  const memory = await memoryOf(desk);
  for (const it of [...all.slice(1), fresh]) expect(await memoryOf(it)).toEqual(memory);

  const wentWith = (word: string) => [...forgottenIds].some((id) => written.has(`${word} ${id}`));
  const lost = [...written.difference(takenAway).difference(wordsIn(memory))];
  expect(lost.filter((word) => !word.includes(" ") && !wentWith(word))).toEqual([]);
  expect([...forgottenWords.intersection(wordsIn([memory, await readable()]))]).toEqual([]);
  const forgotten = new RegExp([...forgottenWords, "no such word"].join("|"));
  expect(all.flatMap((it) => holding(it.at(".git/lorepin"), forgotten))).toEqual([]);
  seen.forgotten += forgottenWords.size;
}

test.each([1, 2])(
  "machines end alike, with nothing acknowledged lost and nothing forgotten left (seed %i)",
  async (seed) => {
    const seen = { kills: 0, forgotten: 0 };
    const steps = fc.array(step, { minLength: 30, maxLength: 40 });
    const runs = { seed, numRuns: Number(process.env.REMOTE_RUNS ?? 2), endOnFailure: true, unbiased: true };
    await fc.assert(
      fc.asyncProperty(steps, (it) => play(it, seen)),
      runs,
    );
    expect(Math.min(seen.kills, seen.forgotten)).toBeGreaterThan(0);
  },
);
