// What the user is told after an install or an uninstall.
import type { ClientConnection } from "./connect.ts";

function installLines(connection: ClientConnection): (string | false | undefined)[] {
  const { client, name, scope, status, asksEachTime, obstacle, step } = connection;
  const isInstalled = ["done", "unchanged", "plugin"].includes(status);
  if (obstacle && isInstalled)
    return [`Lorepin is in ${name}'s settings, but ${obstacle}. Change that for Lorepin to work.`];
  const again = `lorepin install ${client}${scope === "project" ? " --project" : ""}`;
  const outcomes = {
    done: `${name} is connected${scope === "project" ? " in this project" : ""}.`,
    unchanged: `${name} is connected already.`,
    plugin: `${name} is connected already, by the plugin.`,
    planned: false as const,
    declined: `${name} is not connected yet. Run \`${again}\` to connect it.`,
    failed: `${name} was left as it is.`,
  };
  return [
    outcomes[status],
    step && `  ${step}`,
    asksEachTime && `  The allow rules were not added; \`${again} --allow\` adds them.`,
  ];
}

export function renderInstall(connections: ClientConnection[]): string {
  const done = connections.find(({ status, obstacle }) => status === "done" && !obstacle);
  const next =
    done?.scope === "project"
      ? "Commit these files. They work for everyone who has `lorepin` on their PATH and has run `lorepin init`."
      : "A new conversation in a project with Lorepin now starts with a brief.";
  const isPlan = connections.some(({ status }) => status === "planned");
  return [...connections.flatMap(installLines), done && next, isPlan && "Nothing was changed."]
    .filter(Boolean)
    .join("\n");
}

function uninstallOutcome(connections: ClientConnection[]): string {
  const removed = connections.filter(({ status }) => status === "done").map(({ name }) => name);
  if (removed.length > 0)
    return `Lorepin is removed from ${removed.join(", ")}. Each project's memory is kept.`;
  if (connections.some(({ status }) => status !== "unchanged")) return "Nothing was changed.";
  const where = connections[0]?.scope === "project" ? "this project's settings" : "your own settings";
  return `Lorepin is not in ${where} for ${connections.length > 1 ? "any coding agent" : connections[0]?.name}.`;
}

export const renderUninstall = (connections: ClientConnection[]): string =>
  [uninstallOutcome(connections), ...connections.flatMap(({ step }) => step ?? [])].join("\n");
