// Projects and conversations that many tests start from.
import { AFTER, BEFORE, CART, type Folder, GOAL, type Sandbox } from "@lorepin/testkit";
import { Conversation } from "./conversation.ts";
import { initProject } from "./run.ts";

/** A repository with Lorepin set up, and no client connected. */
export const project = (box: Sandbox, path = "shop"): Promise<Folder> =>
  initProject(box.repo(path, { "src/cart.js": BEFORE }));

/** A project with some code to anchor notes to. */
export const shop = (box: Sandbox, files = {}): Promise<Folder> =>
  initProject(box.repo("shop", { "src/cart.js": CART, ...files }));

/** A conversation that has started and edited one file, and is still open. */
export async function work(
  folder: Folder,
  { goal = GOAL, file = "src/cart.js", daysAgo = 0 } = {},
): Promise<Conversation> {
  const conversation = new Conversation(folder, { daysAgo });
  await conversation.start();
  return conversation.user(goal).write(file, AFTER);
}

/** What a new conversation is told. */
export const briefIn = (folder: Folder): Promise<string> => new Conversation(folder).start();
