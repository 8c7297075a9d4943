const SECRET_FILE =
  /(?:^|[\\/])(?:\.env(?:rc)?(?:[._-][^\\/]*)?|\.(?:npmrc|netrc|pgpass|pypirc|htpasswd|git-credentials|dev\.vars|vault_pass|dockercfg)|\.?credentials(?:\.(?:json|ya?ml|toml|ini|xml|txt|csv|conf|properties))?|\.secrets?|\.?secrets?(?:\.(?:local|dev|prod|production|staging))?\.\w+|kubeconfig|id_(?:rsa|dsa|ecdsa|ed25519)(?:_[\w-]+)?)$|\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate(?:\.backup)?)$/i;

/** Whether a file's name says that it holds keys or passwords. */
export const isSecretFile = (path: string): boolean => SECRET_FILE.test(path);
