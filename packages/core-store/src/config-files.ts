import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Location } from "./locate.ts";
import { type Env, userConfigFolder } from "./user-folders.ts";

export const PROVIDERS = ["anthropic", "ollama", "claude-cli"] as const;

export const FORMATS = ["natural_language", "typed_pseudocode", "dsl", "toon", "codeact", "auto"] as const;
export type Format = (typeof FORMATS)[number];

/** The parts of a config file that can run something. A repository's do nothing until they are trusted. */
export const GUARDED = ["agents", "services", "automations", "monitoring"];

/** In dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

export interface Settings {
  brief: { maxCharacters: number };
  cues: { enabled: boolean };
  dispatch: {
    format: Format;
    cache: boolean;
    protocols: boolean;
    clarity: boolean;
    clarityModel?: string;
    clarityUrl?: string;
    dailyUsd: number;
    background: boolean;
    readable?: string;
  };
  instructions: { file?: string; live: boolean; greeting: boolean };
  llm: { provider?: (typeof PROVIDERS)[number]; model?: string; url?: string; dailyTokens: number };
  obsidian: { vault?: string; folder: string };
  telemetry: { enabled: boolean; endpoint?: string };
  usage: { otlpEndpoint?: string };
}

export interface Config extends Settings {
  /** The user's own, by model. */
  prices: Record<string, Price>;
}

export const DEFAULT_CONFIG: Config = {
  brief: { maxCharacters: 4000 },
  cues: { enabled: true },
  dispatch: {
    format: "natural_language",
    cache: true,
    protocols: true,
    clarity: false,
    dailyUsd: 20,
    background: false,
  },
  instructions: { live: false, greeting: false },
  llm: { dailyTokens: 200_000 },
  obsidian: { folder: "Lorepin" },
  telemetry: { enabled: false },
  usage: {},
  prices: {},
};

export interface ConfigFile {
  scope: "user" | "project";
  file: string;
}

/** Where config files may be: the user's, then the project's, which wins. */
export function configPlaces(location: Location | undefined, env: Env): ConfigFile[] {
  const user: ConfigFile = { scope: "user", file: join(userConfigFolder(env), "config.json") };
  return location
    ? [user, { scope: "project", file: join(location.root, ".lorepin", "config.json") }]
    : [user];
}

export const configFiles = (location: Location | undefined, env: Env): ConfigFile[] =>
  configPlaces(location, env).filter(({ file }) => existsSync(file));

/** Most projects have no config file, and their hooks never load the parser. */
export async function loadConfig(location: Location | undefined, env: Env): Promise<Config> {
  const files = configFiles(location, env);
  return files.length === 0 ? DEFAULT_CONFIG : (await import("./config.ts")).readConfig(files).config;
}
