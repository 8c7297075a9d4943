import { exclusionsFor } from "@lorepin/clients/exclusions";
import type { Services } from "@lorepin/dispatch-engine";
import { holdsSecret } from "@lorepin/summarizer/secrets";

/** A dispatched agent belongs to no client, so the rules of all of them apply. */
export const fileRules: Services["fileRules"] = (env) => ({
  exclusions: (checkout) => exclusionsFor(checkout, { env }),
  holdsSecret,
});
