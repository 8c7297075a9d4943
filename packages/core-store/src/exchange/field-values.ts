// Reads and writes a field of a row as items: a list's elements, a text's paragraphs, or else one item for the whole value.
import type { SqlValue } from "../store/statement.ts";
import { pathsOf, type VersionedField } from "../tracking/versions.ts";
import type { TableRow } from "./table.ts";

const SEPARATOR = "\n\n";

/** The value at each of the field's paths. A list is parsed. */
export function valuesOf(field: VersionedField, row: TableRow): unknown[] {
  return pathsOf(field).map((path) => {
    const [column = "", key] = path.split(".");
    const value = row[column] ?? null;
    if (key) return JSON.parse(String(value))?.[key] ?? null;
    return field.appends === "list" ? JSON.parse(String(value)) : value;
  });
}

/** The size of these items, measured as the triggers measure it. */
export function sizeOf({ appends }: VersionedField, items: string[]): number {
  if (appends === "text") return items.reduce((sum, it) => sum + Buffer.byteLength(it + SEPARATOR), 0);
  return appends === "list" ? items.length : 0;
}

/** Cuts the value into the items that each version wrote. The last one takes the rest, so that no wrong size loses any. */
export function splitValue(field: VersionedField, row: TableRow, sizes: number[]): string[][] {
  const values = valuesOf(field, row);
  let end = 0;
  const ranges = sizes.map((size, index): [number, number | undefined] => {
    const start = end;
    end += size;
    return [start, index < sizes.length - 1 ? end : undefined];
  });
  if (field.appends === "text") {
    const bytes = Buffer.from(values[0] + SEPARATOR);
    const texts = ranges.map((range) => bytes.subarray(...range).toString());
    return texts.map((text) => (text ? text.replace(/\n\n$/, "").split(SEPARATOR) : []));
  }
  const elements = field.appends === "list" ? [values[0] ?? []].flat() : [values];
  return ranges.map((range) => elements.slice(...range).map((it) => JSON.stringify(it)));
}

export function withItems(field: VersionedField, row: TableRow, items: string[]): TableRow {
  const json = field.appends === "list" ? `[[${items}]]` : (items[0] ?? "[]");
  const values: unknown[] = field.appends === "text" ? [items.join(SEPARATOR)] : JSON.parse(json);
  if (JSON.stringify(values) === JSON.stringify(valuesOf(field, row))) return row;
  const changed = { ...row };
  pathsOf(field).forEach((path, index) => {
    const [column = "", key] = path.split(".");
    const value = values[index] ?? null;
    if (key) changed[column] = JSON.stringify({ ...JSON.parse(String(changed[column])), [key]: value });
    else changed[column] = field.appends === "list" ? JSON.stringify(value) : (value as SqlValue);
  });
  return changed;
}
