import { claudeCode } from "@lorepin/clients";
import { defineOperation, type Operation, perform } from "@lorepin/core-store";
import * as z from "zod";
import { connect, type Installation, renderInstall } from "./connect.ts";
import { init } from "./init.ts";

/** `init` for a person: it goes on to offer what an agent that calls it has already, the connection. */
export function initAndConnect(installation: Installation): Operation {
  return defineOperation({
    name: init.name,
    summary: init.summary,
    effect: "write",
    input: init.input.extend({
      install: z.boolean().default(true).describe("Do not offer to connect Claude Code"),
    }),
    async run(context, options) {
      const { data, text } = await perform(init, options, context);
      context.ui.show(text);
      const request = { direction: "install", unattended: false } as const;
      return {
        ...data,
        connection: options.install ? await connect(context, claudeCode, installation, request) : null,
      };
    },
    render({ connection }) {
      const next =
        "`lorepin` shows where the work stands, and `lorepin brief` what the next conversation is told.";
      return connection ? `${renderInstall(connection)}\n${next}` : next;
    },
    failed: ({ instructionsFailure }) => instructionsFailure !== null,
  });
}
