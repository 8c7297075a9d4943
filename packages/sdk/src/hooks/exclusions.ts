// Hooks import this module lazily, so that they load the exclusion rules only when they need them.
export { hookExclusions } from "@lorepin/clients/internal";
