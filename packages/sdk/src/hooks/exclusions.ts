// A module of its own, so that a hook can load the rules without the rest of clients.
import { hookExclusions } from "@lorepin/clients/internal";

export { hookExclusions };
