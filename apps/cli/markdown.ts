// Markdown for the generated pages.

export const inCode = (value: unknown): string => `\`${value}\``;

export const codeList = (values: readonly unknown[]): string => values.map(inCode).join(", ");

export const markdownTable = (head: string[], rows: string[][]): string =>
  [head, head.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");

export const generatedPage = (title: string, blocks: string[]): string =>
  `${[`# ${title}`, "*This page is generated from the source by `npm run generate`.*", ...blocks].join("\n\n")}\n`;
