const SECRET_FILE =
  /(?:^|[\\/])(?:\.env[^\\/]*|\.npmrc|\.netrc|\.pgpass|credentials|secrets?\.\w+|id_(?:rsa|dsa|ecdsa|ed25519))$|\.(?:env|pem|key|p12|pfx)$/;

/** Whether a file's name says that it holds keys or passwords. */
export const isSecretFile = (path: string): boolean => SECRET_FILE.test(path);
