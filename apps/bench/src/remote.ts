// What one more turn costs to sync, in a project of 200 conversations and in one of 2,000.
import { randomBytes } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { CLI, ClaudeSession, type Folder, Sandbox } from "@lorepin/testkit";
import { busyProject, pathOf } from "./fixtures.ts";
import { compareWith, peakMemory, processTrial, type Trial } from "./measure.ts";
import { report } from "./report.ts";

const SYNC = [CLI, "remote", "sync"];

const bytesIn = ({ path }: Folder): number =>
  readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, entry) => sum + statSync(join(entry.parentPath, entry.name)).size, 0);

/** Random words, since repeated ones would be compressed to nothing. */
const words = (count: number): string =>
  randomBytes(count * 3)
    .toString("hex")
    .replace(/.{6}/g, "$& ");

interface Machines {
  /** Takes a turn on the first machine, and times the sync that sends it. */
  send: Trial;
  /** Takes and sends a turn, and times the second machine's sync. */
  receive: Trial;
  /** By how many bytes each send has made the remote grow. */
  growth: number[];
}

function twoMachines(box: Sandbox, sessions: number): Machines {
  const desk = busyProject(box, 500, { sessions, events: sessions * 10 });
  const remote = box.folder("memory.git");
  remote.git("init", "--bare");
  desk.lorepin("remote", "add", remote.path);
  const first = peakMemory(desk, SYNC);
  box.git("clone", desk.path, "laptop");
  const laptop = box.at("laptop").with({
    HOME: box.folder("other-home").path,
    LOREPIN_REMOTE_KEY: desk.lorepin("remote", "key"),
  });
  laptop.lorepin("init", "--no-install");
  laptop.lorepin("remote", "add", remote.path);
  const second = peakMemory(laptop, SYNC);
  const cost = ({ seconds, megabytes }: typeof first): string =>
    `${seconds.toFixed(1)} s and ${megabytes.toFixed(0)} MB`;
  const detail = `sent in ${cost(first)}, received in ${cost(second)}`;
  report({
    name: `First sync, ${sessions} conversations`,
    value: bytesIn(remote) / 1e6,
    unit: " MB",
    detail,
  });

  const [session, growth] = [new ClaudeSession(desk), [] as number[]];
  const send: Trial = async () => {
    session.user(`Go on with ${words(40)}`).write(pathOf(growth.length), words(400));
    session.bash("npm test", "1 failed", 1).reply(words(300)).hook("Stop");
    const before = bytesIn(remote);
    const ms = await processTrial(desk, SYNC, "", (output) => output.includes("Sent "))();
    growth.push(bytesIn(remote) - before);
    return ms;
  };
  const receive: Trial = async () => {
    await send();
    return processTrial(laptop, SYNC, "", (output) => output.includes("Steps of conversations"))();
  };
  return { send, receive, growth };
}

export async function remote(): Promise<void> {
  using smallBox = new Sandbox();
  using largeBox = new Sandbox();
  const [small, large] = [twoMachines(smallBox, 200), twoMachines(largeBox, 2000)];
  const name = "200 conversations";
  await compareWith({ name, trial: small.send }, [["Sending a turn, 2,000 conversations", 2, large.send]]);
  await compareWith({ name, trial: small.receive }, [
    ["Receiving a turn, 2,000 conversations", 2, large.receive],
  ]);
  const detail = `the most of ${large.growth.length} turns of one conversation`;
  report({
    name: "Bytes of a turn, 2,000 conversations",
    value: Math.max(...large.growth) / 1000,
    unit: " KB",
    digits: 1,
    atMost: 50,
    detail,
  });
}
