/** The items that only the first list has, and those that only the second has. It is quickest if both are sorted. */
export function differences(first: string[], second: string[]): [Set<string>, Set<string>] {
  const [onlyFirst, onlySecond] = [new Set<string>(), new Set<string>()];
  for (let i = 0, j = 0; i < first.length || j < second.length; ) {
    const a = first[i];
    const b = second[j];
    if (a === b) {
      i++;
      j++;
    } else if (a !== undefined && (b === undefined || a < b)) onlyFirst.add(first[i++] as string);
    else onlySecond.add(second[j++] as string);
  }
  for (const item of onlyFirst) if (onlySecond.delete(item)) onlyFirst.delete(item);
  return [onlyFirst, onlySecond];
}
