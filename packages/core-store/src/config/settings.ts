// What a setting is. Each feature defines its own. Hooks load them all, so their checks are plain functions.

/** One value in a config file. */
export interface Setting<Value = unknown> {
  type: "string" | "number" | "boolean";
  /** Describes a valid value. It completes the hint "Make it …". */
  expects: string;
  accepts(value: unknown): value is Value;
  /** The limits that an editor can check, as JSON Schema. */
  bounds?: { enum?: readonly string[]; minimum?: number; maximum?: number; multipleOf?: number };
  default?: Value;
  /** Shown in an editor's tooltip and in the reference page. */
  description?: string;
  /** It spends money or sends text away, so a repository that was merely cloned must not decide it. */
  userOnly?: boolean;
  /** The settings of its group that may no longer fit when this one changes. */
  affects?: string[];
}

/** The settings under one key of a config file. */
export interface SettingsGroup<Values extends object = object> {
  name: string;
  settings: Record<string, Setting>;
  /** For a group whose keys the user chooses: what each of them holds. */
  each?: Pick<Setting, "expects" | "accepts" | "userOnly" | "description">;
  defaults: Values;
}

type ValuesOf<Settings> = {
  [Name in keyof Settings]: Settings[Name] extends { accepts(value: unknown): value is infer Value }
    ? Value | (Settings[Name] extends { default: NonNullable<unknown> } ? never : undefined)
    : never;
};

/** Makes a group of settings, and infers the types of their values. */
export function defineSettings<Settings extends Record<string, Setting>>(
  name: string,
  settings: Settings,
): SettingsGroup<ValuesOf<Settings>> {
  const defaults = Object.fromEntries(Object.entries(settings).map(([key, it]) => [key, it.default]));
  return { name, settings, defaults: defaults as ValuesOf<Settings> };
}

const text = <Value extends string = string>(
  expects: string,
  accepts: (value: string) => boolean,
): Setting<Value> => ({
  type: "string",
  expects,
  accepts: (value): value is Value => typeof value === "string" && value.length <= 500 && accepts(value),
});

/** The kinds of setting that there are. */
export const setting = {
  text,
  flag: {
    type: "boolean",
    expects: "true or false",
    accepts: (value) => typeof value === "boolean",
  } as Setting<boolean>,
  wholeNumber: (min: number, max: number): Setting<number> => ({
    type: "number",
    expects: `a whole number from ${min} to ${max}`,
    bounds: { minimum: min, maximum: max, multipleOf: 1 },
    accepts: (value): value is number =>
      Number.isInteger(value) && Number(value) >= min && Number(value) <= max,
  }),
  oneOf: <Name extends string>(names: readonly Name[]): Setting<Name> => ({
    ...text<Name>(`one of ${names.join(", ")}`, (name) => names.includes(name as Name)),
    bounds: { enum: names },
  }),
  address: text(
    "an http or https address, without a password",
    (url) => /^https?:\/\/[^/@]+(?:\/|$)/.test(url) && URL.canParse(url),
  ),
};

/** The features' groups of settings, in alphabetical order. */
export const settingsOf = (features: readonly { settings?: SettingsGroup[] }[]): SettingsGroup[] =>
  features.flatMap(({ settings = [] }) => settings).sort((a, b) => (a.name < b.name ? -1 : 1));
