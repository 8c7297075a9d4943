// Turns an operation into a command: its arguments, options and help all come from the operation's input.
import { LorepinError, type Operation } from "@lorepin/core-store";
import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import * as z from "zod";

type JsonSchemaField = z.core.JSONSchema.JSONSchema;

const kebab = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The placeholder that help shows for an option's value, where the option's own name would not do. */
const VALUE_NAMES: Record<string, string> = {
  about: "place",
  allowHost: "name",
  alternatives: "text",
  around: "id",
  bodyFile: "file",
  by: "name",
  check: "command",
  dataFile: "file",
  next: "text",
  out: "file",
  protocol: "id",
  replaces: "id",
  since: "day",
  transcript: "file",
  until: "day",
  why: "text",
};

function wholeNumber(text: string): number {
  if (!/^-?\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

function amount(text: string): number {
  if (!/^\d*\.?\d+$/.test(text)) throw new InvalidArgumentError("Give a number, such as 2 or 0.5.");
  return Number(text);
}

function optionsOf(name: string, field: JsonSchemaField, isRequired: boolean, letter?: string): Option[] {
  const flag = kebab(name);
  const flags = letter ? `-${letter}, --${flag}` : `--${flag}`;
  const value = VALUE_NAMES[name] ?? flag;
  if (field.type === "boolean") {
    if (field.default !== undefined)
      return [new Option(field.default ? `--no-${flag}` : flags, field.description)];
    return [
      new Option(flags, `${field.description} (or --no-${flag})`),
      new Option(`--no-${flag}`).hideHelp(),
    ];
  }
  if (field.type === "array") {
    const list = new Option(`${flags} <${value}>`, `${field.description} (can be repeated)`);
    return [list.argParser<string[]>((value, earlier = []) => [...earlier, value])];
  }
  const isNumber = field.type === "integer" || field.type === "number";
  const option = new Option(`${flags} <${isNumber ? "n" : value}>`, field.description)
    .default(field.default)
    .makeOptionMandatory(isRequired);
  if (field.enum) option.choices(field.enum.map(String));
  return [isNumber ? option.argParser(field.type === "integer" ? wholeNumber : amount) : option];
}

function argumentOf(name: string, field: JsonSchemaField, isRequired: boolean, takesRest: boolean): Argument {
  const words = field.type === "array" || takesRest ? `${name}...` : name;
  const argument = new Argument(isRequired ? `<${words}>` : `[${words}]`, field.description);
  return field.enum ? argument.choices(field.enum.map(String)) : argument;
}

/** Joins unquoted words. An option between two of them is refused, since it was meant as text: `goodbye do not --push yet`. */
function textOf(given: string[], typed: string[]): string | undefined {
  if (given.length === 0) return undefined;
  const line = (words: string[]): string => `\0${words.filter((word) => word !== "--").join("\0")}\0`;
  if (given.length === 1 || line(typed).includes(line(given))) return given.join(" ");
  throw new LorepinError("USAGE", "An option stands in the middle of the text.", {
    hint: "Put the text in quotes, or the option after it.",
  });
}

/** Gives a command the operation's arguments and options, and has it call `run` with their values. */
export function describeCommand(
  command: Command,
  operation: Operation,
  words: string[],
  run: (operation: Operation, input: object) => Promise<void>,
): void {
  const { input, letters = {} } = operation;
  const positional = operation.positional?.map((name) => name.replace("...", "")) ?? [];
  const takesRest = (name: string): boolean => operation.positional?.includes(`${name}...`) === true;
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: "input" });
  const fields = properties as Record<string, JsonSchemaField>;
  for (const name of positional)
    command.addArgument(argumentOf(name, fields[name] ?? {}, required.includes(name), takesRest(name)));
  for (const [name, field] of Object.entries(fields).filter(([it]) => !positional.includes(it)))
    for (const option of optionsOf(name, field, required.includes(name), letters[name]))
      command.addOption(option);
  command.action(() => {
    const values = positional.map((name, index) => {
      const given = command.processedArgs[index];
      return [name, takesRest(name) ? textOf(given, words) : given];
    });
    return run(operation, { ...command.opts(), ...Object.fromEntries(values) });
  });
}
