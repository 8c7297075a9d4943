/** The names that `--only` gives, with commas between, or else all of them. */
export function chosen(all: string[], only?: string): string[] {
  const names = [...new Set(only?.split(",") ?? all)];
  const unknown = names.find((name) => !all.includes(name));
  if (unknown !== undefined)
    throw new Error(`The data has nothing called ${unknown}. Choose from ${all.join(", ")}.`);
  return names;
}
