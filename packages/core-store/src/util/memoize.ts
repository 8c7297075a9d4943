/** Remembers a function's result for each text. Past `limit` texts it forgets them all, and starts again. */
export function memoize<Value>(
  make: (text: string) => Value,
  limit = Number.POSITIVE_INFINITY,
): (text: string) => Value {
  const cache = new Map<string, Value>();
  return (text) => {
    const known = cache.get(text);
    if (known !== undefined || cache.has(text)) return known as Value;
    if (cache.size >= limit) cache.clear();
    const made = make(text);
    cache.set(text, made);
    return made;
  };
}
