// Every setting, once: reading a file, `config set` and `config get` all go by this table. Hooks load it whenever
// there is a config file, so its checks are plain functions.
import { FORMATS, PROVIDERS, type Settings } from "./config-files.ts";

export type SettingKey = {
  [Group in keyof Settings]: `${Group}.${string & keyof Settings[Group]}`;
}[keyof Settings];

export interface Setting {
  type: "string" | "number" | "boolean";
  /** What a right value is, to follow "Make it". */
  expects: string;
  accepts(value: unknown): boolean;
  /** What of that an editor can check, as JSON Schema. */
  bounds?: { enum?: readonly string[]; minimum?: number; maximum?: number; multipleOf?: number };
  /** It spends money or sends text away, so a repository that was merely cloned must not decide it. */
  userOnly?: boolean;
}

const flag: Setting = {
  type: "boolean",
  expects: "true or false",
  accepts: (value) => typeof value === "boolean",
};

const wholeNumber = (min: number, max: number): Setting => ({
  type: "number",
  expects: `a whole number from ${min} to ${max}`,
  bounds: { minimum: min, maximum: max, multipleOf: 1 },
  accepts: (value) => Number.isInteger(value) && Number(value) >= min && Number(value) <= max,
});

const text = (expects: string, accepts: (value: string) => boolean): Setting => ({
  type: "string",
  expects,
  accepts: (value) => typeof value === "string" && value.length <= 500 && accepts(value),
});

const oneOf = (names: readonly string[]): Setting => ({
  ...text(`one of ${names.join(", ")}`, (name) => names.includes(name)),
  bounds: { enum: names },
});

const modelName = text("a model's name, without spaces", (name) => /^\w\S*$/.test(name));

const address = text(
  "an http or https address, without a password",
  (url) => /^https?:\/\/[^/@]+(?:\/|$)/.test(url) && URL.canParse(url),
);

const userOnly = (setting: Setting): Setting => ({ ...setting, userOnly: true });

const isLocalDocument = (path: string): boolean =>
  /\.(?:md|mdc|markdown|txt|\w+rules)$/i.test(path) &&
  !/^(?:[\\/~]|\w:)|\p{Cc}/u.test(path) &&
  !path.split(/[\\/]/).some((part) => /^\.(?:\.|git)$/i.test(part));

export const SETTINGS: Record<SettingKey, Setting> = {
  "brief.maxCharacters": wholeNumber(1000, 4000),
  "cues.enabled": flag,
  "dispatch.format": oneOf(FORMATS),
  "dispatch.cache": userOnly(flag),
  "dispatch.protocols": flag,
  "dispatch.clarity": userOnly(flag),
  "dispatch.clarityModel": userOnly(modelName),
  "dispatch.clarityUrl": userOnly(address),
  "dispatch.dailyUsd": userOnly({
    type: "number",
    expects: "a number of dollars from 0 to 1000000",
    accepts: (value) => typeof value === "number" && value >= 0 && value <= 1_000_000,
  }),
  "dispatch.background": userOnly(flag),
  "dispatch.readable": userOnly(
    text("whole paths, which may start with ~, with colons between them", (paths) =>
      paths.split(":").every((path) => /^~?\//.test(path)),
    ),
  ),
  "instructions.file": text(
    "the path of a Markdown file inside the repository, from its root",
    isLocalDocument,
  ),
  "instructions.live": userOnly(flag),
  "instructions.greeting": flag,
  "llm.provider": userOnly(oneOf(PROVIDERS)),
  "llm.model": userOnly(modelName),
  "llm.url": userOnly(address),
  "llm.dailyTokens": userOnly(wholeNumber(0, 1_000_000_000)),
  "obsidian.vault": userOnly(
    text("a folder's whole path, which may start with ~", (path) => /^(?:~?[\\/]|\w:[\\/])/.test(path)),
  ),
  "obsidian.folder": userOnly(
    text("a folder inside the vault, such as Projects/Lorepin", (path) =>
      path.split("/").every((part) => /^[^.\\:*?"<>|#^[\]\p{Cc}][^\\:*?"<>|#^[\]\p{Cc}]*$/u.test(part)),
    ),
  ),
  "telemetry.enabled": userOnly(flag),
  "telemetry.endpoint": userOnly(address),
  "usage.otlpEndpoint": userOnly(address),
};

/** One entry of `prices`. Those are named by model, and so are no settings of the table. */
export const PRICE: Pick<Setting, "expects" | "accepts"> = {
  expects:
    'dollars for a million tokens, such as { "input": 3, "output": 15, "cacheRead": 0.3, "cacheWrite": 3.75 }',
  accepts(value) {
    const price: Record<string, unknown> = Object(value);
    const isAmount = (it: unknown): boolean => typeof it === "number" && it >= 0 && it <= 1_000_000;
    return (
      "input" in price &&
      "output" in price &&
      Object.entries(price).every(
        ([name, it]) => /^(?:input|output|cacheRead|cacheWrite)$/.test(name) && isAmount(it),
      )
    );
  },
};

export const isSettingKey = (key: string): key is SettingKey => Object.hasOwn(SETTINGS, key);

export const pathOf = (key: SettingKey): [group: keyof Settings, name: string] =>
  key.split(".") as [keyof Settings, string];
