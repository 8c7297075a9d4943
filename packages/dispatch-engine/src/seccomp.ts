import { fileURLToPath } from "node:url";

/** The architectures for which the sandbox runtime has a helper that blocks Unix sockets. */
export const SECCOMP_ARCHITECTURES = ["x64", "arm64"];

/** Returns the path of that helper for an architecture. */
export const seccompHelper = (architecture: string): string =>
  fileURLToPath(
    import.meta.resolve(`@anthropic-ai/sandbox-runtime/vendor/seccomp/${architecture}/apply-seccomp`),
  );
