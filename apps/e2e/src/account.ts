import type { Sandbox } from "@lorepin/testkit";

export const ACCOUNT_TOKEN = "dummy-account-token";

/** Signs the sandbox's Claude Code in to a made-up subscription. */
export function signIn(box: Sandbox): void {
  const claudeAiOauth = {
    accessToken: ACCOUNT_TOKEN,
    refreshToken: "dummy",
    expiresAt: Date.now() + 86_400_000,
    scopes: ["user:inference", "user:profile"],
    subscriptionType: "max",
  };
  box.home.write(".claude/.credentials.json", JSON.stringify({ claudeAiOauth }));
}
