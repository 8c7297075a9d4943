import { fileURLToPath } from "node:url";

/** The sandbox runtime has a helper for each of these, which keeps a command from Unix sockets. */
export const SECCOMP_ARCHITECTURES = ["x64", "arm64"];

export const seccompHelper = (architecture: string): string =>
  fileURLToPath(
    import.meta.resolve(`@anthropic-ai/sandbox-runtime/vendor/seccomp/${architecture}/apply-seccomp`),
  );
