import { defineSettings, setting } from "@lorepin/core-store";
/** Whether agents are given cues. */
export const cuesSettings = defineSettings("cues", {
  enabled: {
    ...setting.flag,
    default: true,
    description: "Whether agents are told of notes and earlier fixes as they work.",
  },
});

/** Where the copy for Obsidian goes. */
export const obsidianSettings = defineSettings("obsidian", {
  vault: {
    ...setting.text("a folder's whole path, which may start with ~", (path) =>
      /^(?:~?[\\/]|\w:[\\/])/.test(path),
    ),
    userOnly: true,
  },
  folder: {
    ...setting.text("a folder inside the vault, such as Projects/Lorepin", (path) =>
      path.split("/").every((part) => /^[^.\\:*?"<>|#^[\]\p{Cc}][^\\:*?"<>|#^[\]\p{Cc}]*$/u.test(part)),
    ),
    default: "Lorepin",
    userOnly: true,
  },
});
