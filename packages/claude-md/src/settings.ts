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
    description:
      "The instruction file that holds Lorepin's block, as a path from the repository's root. By default Lorepin chooses one.",
  },
  live: {
    ...setting.flag,
    default: false,
    userOnly: true,
    description: "Add the focus and the top ten todos to the instruction file, and keep them up to date.",
  },
  greeting: {
    ...setting.flag,
    default: false,
    description: "Ask the agent to begin each conversation by naming the project and its focus.",
  },
});
