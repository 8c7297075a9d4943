// Operations over HTTP: "todo add" is POST /api/todo/add, and one that only reads can be a GET as well.

import { type Env, LorepinError, locate, type Operation, type Outcome } from "@lorepin/core-store";
import { clip, existingPath, isInitialized, oneLine, toLorepinError } from "@lorepin/core-store/internal";
import { errorResponse } from "@lorepin/http";
import { knownProjects } from "@lorepin/project-state";
import { type LorepinOptions, openLorepin } from "@lorepin/sdk";
import { operationsOf } from "@lorepin/sdk/internal";
import { Hono, type HonoRequest } from "hono";
import { bodyLimit } from "hono/body-limit";
import { withoutOptions } from "./messages.ts";
import { API_OPERATIONS } from "./offered.ts";

const MAX_BODY_BYTES = 1024 * 1024;

/** Which projects the API is for. */
export interface DashboardApiOptions {
  /** The folder of a request that names no project. */
  cwd: string;
  env: Env;
  /** How Lorepin is opened in a project's folder. The features should include `views`. */
  host(cwd: string): LorepinOptions;
}

type JsonSchemaField = { type?: string };

const badRequest = (problem: string, hint: string): LorepinError =>
  new LorepinError("USAGE", problem, { hint });

const schemaOf = ({ input }: Operation): { properties?: Record<string, JsonSchemaField> } =>
  input["~standard"].jsonSchema.input({ target: "draft-2020-12" });

/** Converts a query parameter to its field's type. A value that does not fit stays text, which the operation refuses. */
function parseQueryValue({ type }: JsonSchemaField, values: string[]): unknown {
  const text = values.at(-1) ?? "";
  if (type === "array") return values;
  if (type === "boolean" && /^(?:true|false|)$/.test(text)) return text !== "false";
  return (type === "integer" || type === "number") && /^-?\d+(?:\.\d+)?$/.test(text) ? Number(text) : text;
}

function fromQuery(request: HonoRequest, fields: Record<string, JsonSchemaField>): object {
  const given = Object.entries(request.queries()).filter(([name]) => name !== "project");
  return Object.fromEntries(
    given.map(([name, values = []]) => [name, parseQueryValue(fields[name] ?? {}, values)]),
  );
}

async function fromBody(request: HonoRequest): Promise<object> {
  const hint = "Send the input as a JSON object.";
  const text = await request.text();
  let body: unknown;
  try {
    body = JSON.parse(text || "{}");
  } catch (error) {
    throw badRequest(`The body is not JSON (${oneLine((error as Error).message)}).`, hint);
  }
  if (typeof body === "object" && body !== null && !Array.isArray(body)) return body;
  throw badRequest("The body is no object.", hint);
}

/**
 * A request may name the root of any checkout of the user's projects, and no other folder. What is left of a removed
 * worktree may lie inside another checkout, and must not be taken for that one.
 */
function isKnownCheckout(root: string, env: Env): boolean {
  const location = locate(root);
  if (!location || location.root !== existingPath(root)) return false;
  return knownProjects(env).some((it) => !it.missing && locate(it.root)?.commonDir === location.commonDir);
}

/** The status is 410 and not 404, so that a page can tell a missing project from a missing thing in it. */
function unknownProject(root: string): Response {
  const problem = `${clip(oneLine(root), 300)} is none of your projects, or is no longer there.`;
  return errorResponse(new LorepinError("NOT_FOUND", problem, { hint: "Choose another." }), 410);
}

async function answer(running: Promise<Outcome<unknown>>): Promise<Response> {
  try {
    const outcome = await running;
    return Response.json({ ...outcome, warnings: outcome.warnings.map(withoutOptions).filter(Boolean) });
  } catch (error) {
    const { code, message, hint } = toLorepinError(error);
    const own = withoutOptions(hint) || (code === "USAGE" ? "Correct it, and try again." : "");
    return errorResponse(new LorepinError(code, message, { hint: own }));
  }
}

export async function apiRoutes({ cwd, env, host }: DashboardApiOptions): Promise<Hono> {
  const own = await openLorepin(host(cwd));
  const { features } = own;
  const loaders = operationsOf(features);
  const load = (path: string): Promise<Operation> | undefined =>
    loaders.get(API_OPERATIONS.get(path) ?? "")?.(features);
  const described = async (path: string): Promise<object[]> => {
    const operation = await load(path);
    if (!operation) return [];
    const { summary, effect } = operation;
    return [{ path: `/api/${path.replaceAll(" ", "/")}`, summary, effect, input: schemaOf(operation) }];
  };
  // `projects` registers the current project, so that a request may name it.
  const location = locate(cwd);
  if (location && isInitialized(location)) await own.run("projects");
  const tooLarge = (): Response => errorResponse(badRequest("The body is over 1 MB.", "Send less."), 413);
  return new Hono()
    .get("/operations", async (c) =>
      c.json((await Promise.all([...API_OPERATIONS.keys()].map(described))).flat()),
    )
    .all("/:name{.*}", bodyLimit({ maxSize: MAX_BODY_BYTES, onError: tooLarge }), async (c) => {
      const path = c.req.param("name").replaceAll("/", " ");
      const operation = await load(path);
      if (!operation)
        throw new LorepinError("NOT_FOUND", "There is no such operation.", {
          hint: "/api/operations lists them.",
        });
      const methods = operation.effect === "read" ? ["GET", "POST"] : ["POST"];
      if (!methods.includes(c.req.method))
        return errorResponse(
          badRequest(`It takes no ${c.req.method}.`, `Use ${methods.join(" or ")}.`),
          405,
          {
            allow: methods.join(", "),
          },
        );
      const input = {
        ...fromQuery(c.req, schemaOf(operation).properties ?? {}),
        ...(c.req.method === "POST" && (await fromBody(c.req))),
      };
      const project = c.req.query("project");
      if (project && !isKnownCheckout(project, env)) return unknownProject(project);
      const lorepin = await openLorepin(host(project ? (existingPath(project) as string) : cwd));
      return answer(lorepin.run(API_OPERATIONS.get(path) as string, input));
    });
}
