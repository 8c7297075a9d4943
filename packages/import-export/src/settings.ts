import { defineSettings, setting } from "@lorepin/core-store";

/** The git remote that the user's machines exchange memory through. */
export const remoteSettings = defineSettings("remote", {
  url: {
    ...setting.text(
      "a git address or a whole path, without a password",
      (url) => /^(?:[^-\s][^:]*:|[/\\])/.test(url) && !/^\w+:\/\/[^/@]*:[^/@]*@|\p{Cc}/u.test(url),
    ),
    userOnly: true,
    description: "The git remote through which `lorepin remote sync` shares memory between your machines.",
  },
  auto: {
    ...setting.flag,
    default: false,
    userOnly: true,
    description:
      "Sync in the background when a conversation starts or ends. The daemon also syncs every five minutes.",
  },
});
