import { type Context, extensionPoint } from "@lorepin/core-store";

/** Where features add lines about a file to its outline, and to an agent's reading of it. */
export const fileAnnotators =
  extensionPoint<(context: Context, path: string) => Promise<string[]>>("file annotator");
