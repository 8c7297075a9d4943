import { defineOperation, type Operation, perform } from "@lorepin/core-store";
import * as z from "zod";
import { offerImports, renderOffer } from "../exchange/offers.ts";
import { connectAll, type Installation } from "./connect.ts";
import { init } from "./init.ts";
import { NONE_FOUND, presentClients } from "./install.ts";
import { renderInstall } from "./render.ts";

/** `init` for a person: it goes on to offer what an agent that calls it has already, the connection. */
export function initAndConnect(installation: Installation): Operation {
  return defineOperation({
    name: init.name,
    summary: init.summary,
    effect: "write",
    // A new clone may take over a pause, and `init` itself still refuses one that was there before.
    worksPaused: true,
    input: init.input.extend({
      install: z.boolean().default(true).describe("Do not offer to connect your coding agents"),
    }),
    async run(context, options) {
      const { data, text } = await perform(init, options, context);
      context.ui.show(text);
      const offers = await offerImports(context, !data.wasInitialized);
      for (const offer of offers) context.ui.show(renderOffer(offer));
      const request = { direction: "install", unattended: false } as const;
      return {
        ...data,
        offers,
        connections: options.install
          ? await connectAll(context, presentClients(context.env), installation, request)
          : [],
      };
    },
    render({ connections }, { install }) {
      const next =
        "`lorepin` shows where the work stands, and `lorepin brief` what the next conversation is told.";
      return install ? `${renderInstall(connections) || NONE_FOUND}\n${next}` : next;
    },
    failed: ({ instructionsFailure }) => instructionsFailure !== null,
  });
}
