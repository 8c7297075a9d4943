import { fileURLToPath } from "node:url";

/** Returns the folder that holds the built page. */
export const pageFolder = (): string => fileURLToPath(new URL("../dist", import.meta.url));
