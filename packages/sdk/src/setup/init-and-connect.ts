import { defineOperation } from "@lorepin/core-store";
import { runInContext, startInBackground } from "@lorepin/core-store/internal";
import { offerImports, renderOffer } from "@lorepin/import-export/internal";
import * as z from "zod";
import { connectAll } from "./connect.ts";
import { gatherFindings, renderFindings } from "./findings.ts";
import { init } from "./init.ts";
import { NONE_FOUND, presentClients } from "./install.ts";
import { renderInstall } from "./render.ts";

/** The `init` command. After the plain `init`, which agents get as a tool, it offers imports, connects clients and tells what it found. */
export const initAndConnect = defineOperation({
  name: init.name,
  summary: init.summary,
  effect: "write",
  // A new clone may inherit a pause. The inner `init` still refuses to run during an earlier one.
  worksPaused: true,
  input: init.input.extend({
    instructions: init.input.shape.instructions.describe("Never touch CLAUDE.md or AGENTS.md"),
    install: z.boolean().default(true).describe("Do not offer to connect your coding agents"),
  }),
  async run(context, options) {
    const { data, text } = await runInContext(init, options, context);
    context.ui.show(text);
    const offers = await offerImports(context, !data.wasInitialized);
    for (const offer of offers) context.ui.show(renderOffer(offer));
    const request = { direction: "install", unattended: false } as const;
    const canConnect = options.install && context.installation;
    const connections = canConnect ? await connectAll(context, presentClients(context.env), request) : [];
    const findings = await gatherFindings(context);
    // The first prompt in a connected client then has the code index to go by.
    if (connections.length > 0) await startInBackground(context, ["related", "--index", "-C", data.root]);
    return { ...data, offers, connections, findings };
  },
  render({ connections, findings }, { install }, style, { installation }) {
    const connected = install && installation ? `${renderInstall(connections) || NONE_FOUND}\n` : "";
    return `${connected}\n${renderFindings(findings, style)}`;
  },
  failed: ({ instructionsFailure }) => instructionsFailure !== null,
});
