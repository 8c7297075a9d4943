import { fileURLToPath } from "node:url";

export const pageFolder = (): string => fileURLToPath(new URL("../dist", import.meta.url));
