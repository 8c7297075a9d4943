// What agents are told: rules, open work, and the answer to a prompt.
import { commands } from "vscode";
import { requireConsent } from "../engine.ts";
import { quoted } from "../text.ts";
import { ask } from "./ask.ts";
import {
  announce,
  type EditorCommand,
  ignoringRow,
  inProject,
  oncePerClick,
  withProgress,
} from "./register.ts";

const addRule = inProject((call) => {
  const { project } = call;
  const prompt = "Every conversation is told it at its start.";
  return ask({ title: `New rule in ${project.label}`, prompt }, async (typed) => {
    const known = (await project.run("rules list")).data.map(({ id }) => id);
    const { id, text, replaced } = (await withProgress(project.run("rules add", { text: typed }))).data;
    if (known.includes(id)) return announce(call, `${quoted(text)} is a rule already.`);
    const instead = replaced.map((it) => ` It replaces ${quoted(it.text)}.`).join("");
    announce(call, `Added the rule ${quoted(text)}.${instead}`, async () => {
      const dropped = await project.run("rules drop", { id });
      for (const old of replaced) await project.run("rules add", { text: old.text });
      return dropped;
    });
  });
});

const dropRule = inProject(async (call) => {
  const { project, id } = call;
  const { text, files } = (await withProgress(project.run("rules drop", { id }))).data;
  const rest = files.length > 0 ? ` It is still in ${files.join(" and ")}.` : "";
  announce(call, `Dropped the rule ${quoted(text)}.${rest}`, () => project.run("rules add", { text }));
});

const promoteRule = inProject(async (call) => {
  const { project, id } = call;
  const shown = project.overview?.rules.find((it) => it.id === id)?.text ?? id;
  await requireConsent(
    `Write ${quoted(shown)} to the instruction file of ${project.label}, for the team?`,
    "Write",
  );
  const { text, file, isNew } = (await withProgress(project.run("rules promote", { id }))).data;
  announce(call, isNew ? `Wrote ${quoted(text)} to ${file}.` : `${file} has ${quoted(text)} already.`);
  await commands.executeCommand("vscode.open", project.uriOf(file));
});

const openRule = inProject(async ({ project, root, id }) => {
  const session = project.overview?.rules.find((it) => it.id === id)?.session;
  if (session) await commands.executeCommand("lorepin.conversation.show", { root, id: session });
});

const dropWork = inProject(async (call) => {
  const { project, id } = call;
  const { goal } = (await withProgress(project.run("open-work drop", { id }))).data;
  announce(call, `Dropped ${quoted(goal ?? id)}. No file was changed.`, () =>
    project.run("open-work restore", { id }),
  );
});

const tryPrompt = inProject(({ project, pages }) =>
  ask(
    {
      title: `Try a prompt in ${project.label}`,
      prompt: "See what an agent would be told for it. No model is called.",
    },
    async (prompt) =>
      pages.show("prompt", (await withProgress(project.run("related", { prompt }))).text, project),
  ),
);

export const TOLD_COMMANDS: Record<string, EditorCommand> = {
  rule: ignoringRow(addRule),
  "rule.addHere": addRule,
  "rule.open": openRule,
  "rule.drop": oncePerClick(dropRule),
  "rule.promote": promoteRule,
  "work.drop": oncePerClick(dropWork),
  tryPrompt: ignoringRow(tryPrompt),
};
