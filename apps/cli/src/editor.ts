// The process behind the VS Code extension. It runs operations for its parent, and ends with it.

import { withoutCaller } from "@lorepin/clients/internal";
import { defineFeature, type Feature, unattendedUi } from "@lorepin/core-store";
import { toLorepinError } from "@lorepin/core-store/internal";
import { models } from "@lorepin/llm";
import { openLorepin, STANDARD_FEATURES, views } from "@lorepin/sdk";
import type { EditorAnswer, EditorExtension, EditorOperations, EditorProcess } from "@lorepin/sdk/internal";
import { createBirpc } from "birpc";
import { installation } from "./installation.ts";
import { dashboard } from "./servers.ts";
import { sibling } from "./sibling.ts";
import { tuneV8 } from "./v8-flags.ts";

const own = defineFeature<EditorOperations>({
  name: "editor",
  operations: {
    dashboard: async () => dashboard,
    "daemon status": async () => sibling("daemon").operationsFor(installation).status,
  },
});

/** The extension shows and reviews dispatched tasks, and runs none. A goodbye may get a model's summary. */
const features: Feature[] = [...STANDARD_FEATURES, models, views, own];

/** A next step that names a command or an option is of no use in the editor. */
const FOR_TERMINAL = /`lorepin |(?:^|\s)--?[a-zA-Z]/;

async function run(name: string, cwd: string, input: object): Promise<EditorAnswer> {
  let isDeclined = false;
  async function confirm(question: string): Promise<boolean> {
    isDeclined = !(await extension.confirm(question));
    return !isDeclined;
  }
  try {
    const ui = { ...unattendedUi, confirm };
    const lorepin = await openLorepin({ cwd, env: withoutCaller(process.env), features, ui });
    return await lorepin.run(name, { ...input });
  } catch (error) {
    const { code, message, hint } = toLorepinError(error);
    if (isDeclined && code === "REFUSED") return "declined";
    return { code, problem: FOR_TERMINAL.test(hint) ? message : `${message} ${hint}` };
  }
}

const extension: EditorExtension = createBirpc<EditorExtension, EditorProcess>(
  { run },
  {
    post: (message) => process.send?.(message),
    on: (listener) => process.on("message", listener),
    // Calls have no timeout, since a question waits for the user.
    timeout: -1,
  },
);

tuneV8();
process.on("disconnect", () => process.exit());
