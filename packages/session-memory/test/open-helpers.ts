import { briefIn, Conversation, data } from "@lorepin/feature-testkit";
import type { Folder } from "@lorepin/testkit";

export const AUTH = "export const signIn = (token) => sessions.open(token);\n";
export const short = ({ id }: Conversation) => id.slice(0, 8);
export const openLines = (brief: string) =>
  brief
    .match(/^Earlier work that is still open.*\n((?:- .*\n)*)/m)?.[1]
    .trim()
    .split("\n") ?? [];
export const listedIn = async (repo: Folder) => openLines(await briefIn(repo));
export const openIn = (repo: Folder) => data(repo, "open-work list");

export const withTasks = (session: Conversation, tasks: Record<string, string>) =>
  session.tool(
    "TodoWrite",
    { todos: Object.entries(tasks).map(([content, status]) => ({ content, status })) },
    { content: "" },
  );

/** A conversation that commits a file of its own. */
export const unrelated = (repo: Folder, name = "logo", daysAgo = 0) =>
  new Conversation(repo, { daysAgo })
    .user(`Draw a new ${name} for the shop.`)
    .write(`${name}.txt`, `The ${name} of the shop`)
    .shell(`git add ${name}.txt && git commit -m "Draw the ${name}"`)
    .reply("Drawn.");
