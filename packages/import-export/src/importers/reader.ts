// Reads another tool's files. Whatever is malformed is listed in `unreadable`, and does not stop the import.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { isLorepinError } from "@lorepin/core-store";
import { decodeText, ifExists, parseJsoncValue } from "@lorepin/core-store/internal";
import * as z from "zod";

const MAX_BYTES = 256 * 1024 * 1024;

/** A date in text, parsed to milliseconds. */
export const timestamp = z
  .string()
  .transform(Date.parse)
  .pipe(z.number({ error: "not a time" }));
/** What is missing or of another type counts as not given. */
export const maybe = <Shape extends z.ZodType>(shape: Shape) => shape.optional().catch(undefined);
export const optionalText = maybe(z.string().trim());
export const textList = z.array(z.string()).catch([]);

export class SourceReader {
  readonly unreadable: string[] = [];

  skip(where: string, why: string): undefined {
    this.unreadable.push(`${where}: ${why}`);
  }

  /** Returns a file's text with LF line ends. A missing file is no error. */
  text(file: string): string | undefined {
    try {
      const stats = ifExists(() => statSync(file));
      if (!stats) return undefined;
      if (!stats.isFile() || stats.size > MAX_BYTES) return this.skip(file, "it is no file, or over 256 MB");
      return decodeText(readFileSync(file)).replaceAll("\r\n", "\n");
    } catch (error) {
      return this.skip(file, `it cannot be read (${(error as NodeJS.ErrnoException).code})`);
    }
  }

  files(folder: string, ending: string): string[] {
    const names = ifExists(() => readdirSync(folder)) ?? [];
    return names
      .filter((name) => name.endsWith(ending))
      .sort()
      .map((name) => join(folder, name));
  }

  checked<Shape extends z.ZodType>(where: string, shape: Shape, value: unknown): z.output<Shape> | undefined {
    const { data, error } = shape.safeParse(value);
    const [issue] = error?.issues ?? [];
    return issue ? this.skip(where, `${issue.path.join(".") || "it"} is wrong (${issue.message})`) : data;
  }

  each<Shape extends z.ZodType>(where: string, shape: Shape, values: unknown[] = []): z.output<Shape>[] {
    return values.flatMap((value, at) => this.checked(`${where}, item ${at + 1}`, shape, value) ?? []);
  }

  json<Shape extends z.ZodType>(file: string, shape: Shape): z.output<Shape> | undefined {
    const text = this.text(file);
    if (!text?.trim()) return undefined;
    try {
      return this.checked(file, shape, parseJsoncValue(text, file));
    } catch (error) {
      if (!isLorepinError(error, "BAD_FILE")) throw error;
      return void this.unreadable.push(error.message);
    }
  }

  lines<Shape extends z.ZodType>(file: string, shape: Shape): z.output<Shape>[] {
    return (this.text(file) ?? "").split("\n").flatMap((line, at) => {
      try {
        return (line.trim() ? this.checked(`${file}:${at + 1}`, shape, JSON.parse(line)) : undefined) ?? [];
      } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
        return this.skip(`${file}:${at + 1}`, "it is not JSON") ?? [];
      }
    });
  }
}

/** Trims a section's body, and drops the horizontal rule that ends it. */
export const withoutRule = (body: string): string => body.replace(/\n---\s*$/, "").trim();

/** The text below each second-level heading. */
export function sectionsOf(markdown: string): Map<string, string> {
  const sections = new Map<string, string>();
  for (const part of markdown.split(/^## /m).slice(1)) {
    const [heading = "", ...lines] = part.split("\n");
    sections.set(heading.trim(), withoutRule(lines.join("\n")));
  }
  return sections;
}

/** The non-empty lines of some Markdown, without list bullets. */
export const itemsOf = (markdown = ""): string[] =>
  markdown
    .split("\n")
    .map((line) => line.replace(/^\s*[-*] /, "").trim())
    .filter(Boolean);
