import { defineSettings, setting } from "@lorepin/core-store";
/** How long the brief may be. */
export const briefSettings = defineSettings("brief", {
  maxCharacters: {
    ...setting.wholeNumber(1000, 4000),
    default: 4000,
    description: "How long the brief may be.",
  },
});
