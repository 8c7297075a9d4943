import { setTimeout as sleep } from "node:timers/promises";
import { Conversation, data, initProject, project, run } from "@lorepin/feature-testkit";
import { AFTER, type Folder, GOAL, type Sandbox, withRemote } from "@lorepin/testkit";

export const FILE = ".lorepin/handoffs/rounding.md";
export const FAILURE =
  "FAIL test/cart.test.js > rounds half up\nAssertionError: expected 94 to be 95\n1 failed";

export const share = (repo: Folder) => data(repo, "handoff", { share: true }, { yes: true });
export const shared = async (repo: Folder): Promise<string> => (await share(repo)).markdown;
/** Git's logs have whole seconds. */
export const nextSecond = () => sleep(1020 - (Date.now() % 1000));
export const handoffIn = (repo: Folder) => run(repo, "handoff");

/** A project that has a remote, on a new branch. */
export async function onBranch(box: Sandbox, branch = "rounding") {
  const repo = await project(box);
  const remote = withRemote(box, repo);
  repo.git("switch", "--create", branch);
  return { repo, remote };
}

/** A conversation that leaves an uncommitted edit and a failing test. */
export const halfDone = (repo: Folder) =>
  new Conversation(repo)
    .user(GOAL)
    .write("src/cart.js", AFTER)
    .bash("npm test", FAILURE, 1)
    .reply("The total is rounded. Halves still go the wrong way.");

export function publish(repo: Folder, subject = "Hand over") {
  repo.commit(subject);
  repo.git("push", "--force", "origin", "HEAD");
}

/** A teammate's clone, with a home folder of its own. */
export async function mateOf(box: Sandbox, remote: Folder, ...options: string[]) {
  box.git("clone", "--branch", "rounding", ...options, `file://${remote.path}`, "elsewhere/mate");
  const home = box.folder("mate-home");
  home.write(".gitconfig", "[user]\nname = Mia\nemail = mia@example.com\n");
  return initProject(
    box.at("elsewhere/mate").with({ HOME: home.path, USERPROFILE: home.path, GIT_AUTHOR_NAME: "Mia" }),
  );
}

/** Half-done work that its author has shared and pushed, and a teammate has checked out. */
export async function handedOver(box: Sandbox) {
  const { repo, remote } = await onBranch(box);
  const session = halfDone(repo);
  await data(repo, "focus", { text: "Exact totals" });
  await data(repo, "todo add", { text: "Round the tax as well", branch: "." });
  await data(repo, "goodbye", { message: "Start with the half cents." });
  await share(repo);
  publish(repo);
  return { repo, remote, session, mate: await mateOf(box, remote) };
}

export const edit = (repo: Folder, change: (text: string) => string) =>
  repo.write(FILE, change(repo.read(FILE)));
