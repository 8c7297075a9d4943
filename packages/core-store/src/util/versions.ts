import lt from "semver/functions/lt.js";
import valid from "semver/functions/valid.js";

/** Whether one release came before another. An invalid version, as in a damaged file, counts as older. */
export const isOlderVersion = (version: string, than: string): boolean =>
  version !== than && (valid(version) === null || lt(version, than));
