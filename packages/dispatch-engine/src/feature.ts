import { defineFeature, lazy } from "@lorepin/core-store";
import { projectState } from "@lorepin/project-state";
import { dispatchSchema } from "./schema.ts";
import { dispatchSettings } from "./settings.ts";

const queue = lazy(() => import("./operations/queue.ts"));
const review = lazy(() => import("./operations/review.ts"));
const claims = lazy(() => import("./operations/claims.ts"));
const protocols = lazy(() => import("./operations/protocols.ts"));
const tools = lazy(() => import("./operations/tools.ts"));

/** The queue of tasks for agents, the review of their changes, and protocols. `dispatchRunner` runs the tasks. */
export const dispatchQueue = defineFeature({
  name: "dispatch-engine",
  needs: [projectState],
  schemas: [dispatchSchema],
  settings: [dispatchSettings],
  operations: {
    "dispatch list": queue("list"),
    "dispatch create": queue("create"),
    "dispatch show": review("show"),
    "dispatch diff": review("diff"),
    "dispatch apply": review("apply"),
    "dispatch discard": review("discard"),
    "dispatch restore": review("restore"),
    "dispatch cancel": queue("cancel"),
    "dispatch retry": queue("retry"),
    "dispatch remove": review("remove"),
    "dispatch agents": queue("agents"),
    "dispatch take": claims("take"),
    "dispatch renew": claims("renew"),
    "dispatch complete": claims("complete"),
    "protocol list": protocols("list"),
    "protocol register": protocols("register"),
    "protocol get": protocols("get"),
    "protocol deprecate": protocols("deprecate"),
    "protocol draft": protocols("draft"),
  },
  groups: {
    dispatch: "Queue tasks for sandboxed agents, run them and review their changes",
    protocol: "Keep reusable instructions for dispatched tasks",
  },
  tools: {
    dispatch: [
      tools("dispatchTool"),
      tools("dispatchesTool"),
      lazy(() => import("./operations/start-tool.ts"))("startTool"),
    ],
    protocols: [tools("protocolTool"), tools("protocolsTool")],
  },
  brief: lazy(() => import("./brief.ts"))("briefSections"),
  tables: lazy(() => import("./tables.ts"))("tables"),
  erase: lazy(() => import("./erase.ts"))("eraser"),
  forget: lazy(() => import("./operations/forget.ts"))("forgetter"),
});
