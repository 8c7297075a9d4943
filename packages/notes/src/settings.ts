import { defineSettings, setting } from "@lorepin/core-store";
/** Whether agents are given cues. */
export const cuesSettings = defineSettings("cues", {
  enabled: {
    ...setting.flag,
    default: true,
    description:
      "Give agents cues while they work, such as a file's notes or an earlier fix of the same error.",
  },
});

/** Where the copy for Obsidian goes. */
export const obsidianSettings = defineSettings("obsidian", {
  vault: {
    ...setting.text("a folder's whole path, which may start with ~", (path) =>
      /^(?:~?[\\/]|\w:[\\/])/.test(path),
    ),
    userOnly: true,
    description: "The path of an Obsidian vault that gets a copy of notes and session records.",
  },
  folder: {
    ...setting.text("a folder inside the vault, such as Projects/Lorepin", (path) =>
      path.split("/").every((part) => /^[^.\\:*?"<>|#^[\]\p{Cc}][^\\:*?"<>|#^[\]\p{Cc}]*$/u.test(part)),
    ),
    default: "Lorepin",
    userOnly: true,
    description: "The folder for that copy, inside the vault.",
  },
});
