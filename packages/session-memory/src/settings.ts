import { defineSettings, setting } from "@lorepin/core-store";

/** The settings under `brief` in the config. */
export const briefSettings = defineSettings("brief", {
  maxCharacters: {
    ...setting.wholeNumber(1000, 4000),
    default: 4000,
    description: "The maximum length of the brief, in characters.",
  },
});
