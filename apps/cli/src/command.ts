// Turns an operation into a command: its arguments, options and help all come from the operation's input.
import type { Operation } from "@lorepin/core-store";
import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import * as z from "zod";

type Field = z.core.JSONSchema.JSONSchema;

const kebab = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function wholeNumber(text: string): number {
  if (!/^-?\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

function amount(text: string): number {
  if (!/^\d*\.?\d+$/.test(text)) throw new InvalidArgumentError("Give a number, such as 2 or 0.5.");
  return Number(text);
}

function optionsOf(
  name: string,
  field: Field,
  { letter, isRequired }: { letter?: string; isRequired: boolean },
): Option[] {
  const flag = kebab(name);
  const flags = letter ? `-${letter}, --${flag}` : `--${flag}`;
  if (field.type === "boolean") {
    if (field.default !== undefined)
      return [new Option(field.default ? `--no-${flag}` : flags, field.description)];
    return [new Option(flags, field.description), new Option(`--no-${flag}`, `The opposite of --${flag}`)];
  }
  if (field.type === "array") {
    const list = new Option(`${flags} <text>`, `${field.description} (can be repeated)`);
    return [list.argParser<string[]>((value, earlier = []) => [...earlier, value])];
  }
  const isNumber = field.type === "integer" || field.type === "number";
  const option = new Option(`${flags} <${isNumber ? "n" : flag}>`, field.description)
    .default(field.default)
    .makeOptionMandatory(isRequired);
  if (field.enum) option.choices(field.enum.map(String));
  return [isNumber ? option.argParser(field.type === "integer" ? wholeNumber : amount) : option];
}

function argumentOf(name: string, field: Field, isRequired: boolean, takesRest: boolean): Argument {
  const words = field.type === "array" || takesRest ? `${name}...` : name;
  const argument = new Argument(isRequired ? `<${words}>` : `[${words}]`, field.description);
  return field.enum ? argument.choices(field.enum.map(String)) : argument;
}

/** Gives a command the operation's arguments and options, and has it call `run` with their values. */
export function describeCommand(
  command: Command,
  operation: Operation,
  run: (input: object) => Promise<void>,
): void {
  const { input, letters = {} } = operation;
  const positional = operation.positional?.map((name) => name.replace("...", "")) ?? [];
  const takesRest = (name: string): boolean => operation.positional?.includes(`${name}...`) === true;
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: "input" });
  const fields = properties as Record<string, Field>;
  for (const name of positional)
    command.addArgument(argumentOf(name, fields[name] ?? {}, required.includes(name), takesRest(name)));
  for (const [name, field] of Object.entries(fields).filter(([it]) => !positional.includes(it))) {
    for (const option of optionsOf(name, field, {
      letter: letters[name],
      isRequired: required.includes(name),
    }))
      command.addOption(option);
  }
  command.action(() => {
    const values = positional.map((name, index) => {
      const given = command.processedArgs[index];
      return [name, takesRest(name) ? (given.length > 0 ? given.join(" ") : undefined) : given];
    });
    return run({ ...command.opts(), ...Object.fromEntries(values) });
  });
}
