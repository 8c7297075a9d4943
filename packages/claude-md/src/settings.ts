import { defineSettings, setting } from "@lorepin/core-store";

export const DOCUMENT = /\.(?:md|mdc|markdown|txt|\w+rules)$/i;
const isLocalDocument = (path: string): boolean =>
  DOCUMENT.test(path) &&
  !/^(?:[\\/~]|\w:)|\p{Cc}/u.test(path) &&
  !path.split(/[\\/]/).some((part) => /^\.(?:\.|git)$/i.test(part));

/** The `instructions` settings. */
export const instructionsSettings = defineSettings("instructions", {
  file: {
    ...setting.text("the path of a Markdown file inside the repository, from its root", isLocalDocument),
    description: "The file that holds Lorepin's block, from the repository's root.",
  },
  live: { ...setting.flag, default: false, userOnly: true },
  greeting: {
    ...setting.flag,
    default: false,
    description: "Whether the block asks the agent to open with where the work stands.",
  },
});
