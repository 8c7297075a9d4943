export interface Figure {
  name: string;
  value: number;
  unit?: string;
  digits?: number;
  atMost?: number;
  atLeast?: number;
  detail?: string;
}

/** Prints one line, and has the run fail if a target is missed. */
export function report({ name, value, unit = "", digits = 2, atMost, atLeast, detail = "" }: Figure): void {
  const isMissed =
    (atMost !== undefined && !(value <= atMost)) || (atLeast !== undefined && !(value >= atLeast));
  const target = atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined && `at least ${atLeast}`;
  const verdict = target ? `${target}${unit}: ${isMissed ? "MISSED" : "ok"}` : "no target";
  console.log(
    `${name.padEnd(44)}${(value.toFixed(digits) + unit).padStart(7)}  ${verdict.padEnd(24)}${detail}`,
  );
  if (isMissed) process.exitCode = 1;
}
