import { type Context, extensionPoint, type Operation } from "@lorepin/core-store";

/** If an id is one of its own, returns the operation that dismisses it. That operation takes only `id`. */
export type Dismisser = (context: Context, id: string) => Operation | undefined;

/** What else the todo tool can dismiss, besides todos. */
export const dismissers = extensionPoint<Dismisser>("dismisser");
