// Turns an operation into a command: its arguments, options and help all come from the operation's input.
import type { Operation } from "@lorepin/core-store";
import { Argument, Command, InvalidArgumentError, Option } from "commander";
import * as z from "zod";

type Field = z.core.JSONSchema.JSONSchema;

const kebab = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function wholeNumber(text: string): number {
  if (!/^-?\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

function optionsOf(name: string, field: Field): Option[] {
  const flag = kebab(name);
  if (field.type === "boolean") {
    if (field.default !== undefined)
      return [new Option(field.default ? `--no-${flag}` : `--${flag}`, field.description)];
    return [new Option(`--${flag}`, field.description), new Option(`--no-${flag}`, `Answer no to --${flag}`)];
  }
  const isNumber = field.type === "integer";
  const option = new Option(`--${flag} <${isNumber ? "n" : flag}>`, field.description).default(field.default);
  return [isNumber ? option.argParser(wholeNumber) : option];
}

function argumentOf(name: string, field: Field, isRequired: boolean): Argument {
  const argument = new Argument(isRequired ? `<${name}>` : `[${name}]`, field.description);
  return field.enum ? argument.choices(field.enum.map(String)) : argument;
}

export function commandOf(operation: Operation, run: (input: object) => Promise<void>): Command {
  const { name, summary, input, positional = [] } = operation;
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: "input" });
  const fields = properties as Record<string, Field>;
  const command = new Command(name).description(summary);
  for (const field of positional)
    command.addArgument(argumentOf(field, fields[field] ?? {}, required.includes(field)));
  const options = Object.entries(fields).filter(([field]) => !positional.includes(field));
  for (const option of options.flatMap(([field, schema]) => optionsOf(field, schema)))
    command.addOption(option);
  return command.action(() => {
    const values = positional.map((field, index) => [field, command.processedArgs[index]]);
    return run({ ...command.opts(), ...Object.fromEntries(values) });
  });
}
