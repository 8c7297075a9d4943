// Operations over HTTP: "todo add" is POST /api/todo/add, and one that only reads can be a GET as well.
import { clip, type Host, LorepinError, type Operation, oneLine, runOperation } from "@lorepin/core-store";
import { failure } from "@lorepin/http";
import { Hono, type HonoRequest } from "hono";
import { bodyLimit } from "hono/body-limit";

const MAX_BODY_BYTES = 1024 * 1024;

export interface ApiOptions {
  /** By name. */
  operations: Record<string, () => Promise<Operation>>;
  /** For the project that a request names, if it names one. */
  host(project: string | undefined): Host;
}

type Field = { type?: string };

const wrong = (problem: string, hint: string): LorepinError => new LorepinError("USAGE", problem, { hint });

const schemaOf = ({ input }: Operation): { properties?: Record<string, Field> } =>
  input["~standard"].jsonSchema.input({ target: "draft-2020-12" });

/** What does not fit its field stays text, for the operation to refuse. */
function typed({ type }: Field, values: string[]): unknown {
  const text = values.at(-1) ?? "";
  if (type === "array") return values;
  if (type === "boolean" && /^(?:true|false|)$/.test(text)) return text !== "false";
  return (type === "integer" || type === "number") && /^-?\d+(?:\.\d+)?$/.test(text) ? Number(text) : text;
}

function fromQuery(request: HonoRequest, fields: Record<string, Field>): object {
  const given = Object.entries(request.queries()).filter(([name]) => name !== "project");
  return Object.fromEntries(given.map(([name, values = []]) => [name, typed(fields[name] ?? {}, values)]));
}

async function fromBody(request: HonoRequest): Promise<object> {
  const hint = "Send the input as a JSON object.";
  const text = await request.text();
  let body: unknown;
  try {
    body = JSON.parse(text || "{}");
  } catch (error) {
    throw wrong(`The body is not JSON (${oneLine((error as Error).message)}).`, hint);
  }
  if (typeof body === "object" && body !== null && !Array.isArray(body)) return body;
  throw wrong("The body is no object.", hint);
}

/** A misspelt filter must not pass for no filter. */
async function inputOf(request: HonoRequest, operation: Operation): Promise<object> {
  const fields = schemaOf(operation).properties ?? {};
  const input = {
    ...fromQuery(request, fields),
    ...(request.method === "POST" && (await fromBody(request))),
  };
  const unknown = Object.keys(input).find((name) => !Object.hasOwn(fields, name));
  if (unknown === undefined) return input;
  throw wrong(
    `There is no field ${clip(oneLine(unknown), 60)}.`,
    `Choose from: ${Object.keys(fields).join(", ") || "none"}.`,
  );
}

async function describe(name: string, load: () => Promise<Operation>): Promise<object> {
  const operation = await load();
  const { summary, effect } = operation;
  return { path: `/api/${name.replaceAll(" ", "/")}`, summary, effect, input: schemaOf(operation) };
}

export function api({ operations, host }: ApiOptions): Hono {
  const known = new Map(Object.entries(operations));
  const tooLarge = (): Response => failure(wrong("The body is over 1 MB.", "Send less."), 413);
  return new Hono()
    .get("/operations", async (c) => c.json(await Promise.all([...known].map((entry) => describe(...entry)))))
    .all("/:name{.*}", bodyLimit({ maxSize: MAX_BODY_BYTES, onError: tooLarge }), async (c) => {
      const operation = await known.get(c.req.param("name").replaceAll("/", " "))?.();
      if (!operation)
        throw new LorepinError("NOT_FOUND", "There is no such operation.", {
          hint: "/api/operations lists them.",
        });
      const methods = operation.effect === "read" ? ["GET", "POST"] : ["POST"];
      if (!methods.includes(c.req.method))
        return failure(wrong(`It takes no ${c.req.method}.`, `Use ${methods.join(" or ")}.`), 405, {
          allow: methods.join(", "),
        });
      const input = await inputOf(c.req, operation);
      return c.json(await runOperation(operation, input, host(c.req.query("project"))));
    });
}
