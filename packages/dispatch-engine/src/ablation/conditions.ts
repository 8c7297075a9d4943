import type { Switches } from "../run/plan.ts";

export const CONDITIONS = ["baseline", "cache", "format", "clarity", "protocols", "all"] as const;
export type Condition = (typeof CONDITIONS)[number];

export function switchesIn(condition: Condition): Switches {
  const isOn = (name: Condition): boolean => condition === name || condition === "all";
  return {
    cache: isOn("cache"),
    format: isOn("format") ? "auto" : "natural_language",
    clarity: isOn("clarity"),
    protocols: isOn("protocols"),
  };
}
