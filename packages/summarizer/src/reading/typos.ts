import { distance } from "fastest-levenshtein";

/** Whether one could have typed `given` and meant `name`. */
export function isTypoOf(given: string, name: string): boolean {
  const allowed = name.length < 4 ? 1 : 2;
  return (
    Math.abs(given.length - name.length) <= allowed &&
    distance(given.toLowerCase(), name.toLowerCase()) <= allowed
  );
}
