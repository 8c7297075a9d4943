import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import type { Folder } from "./sandbox.ts";

export type { Browser, Locator, Page } from "playwright-core";

function findChromium(): string {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (found) return found;
  throw new Error("No Chromium is on the PATH. Install it, or name its program in CHROMIUM.");
}

/** The system's Chromium, with the sandbox's home folder. */
export const launchBrowser = ({ env }: Folder): Promise<Browser> =>
  chromium.launch({ executablePath: findChromium(), env, args: ["--disable-gpu", "--disable-quic"] });
