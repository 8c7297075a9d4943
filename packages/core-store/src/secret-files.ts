const NAMES = [
  String.raw`\.(?:flask)?env(?:rc)?(?:[._~-][^\\/]*)?`,
  String.raw`[._](?:npmrc|netrc|pgpass|pypirc|htpasswd|git-credentials|dev\.vars|vault_pass|dockercfg|secrets?)`,
  String.raw`\.?credentials(?:\.(?:json|ya?ml|toml|ini|xml|txt|csv|conf|properties))?`,
  String.raw`\.?secrets?(?:\.(?:local|dev|prod|production|staging))?\.\w+`,
  String.raw`client_secret[^\\/]*\.json`,
  String.raw`kubeconfig|id_(?:rsa|dsa|ecdsa|ed25519)(?:_[\w-]+)?`,
  // Whatever is directly in these folders.
  String.raw`(?:\.?secrets|\.ssh|\.aws|\.kube)[\\/][^\\/]+|\.docker[\\/]config\.json`,
];
const ENDINGS = String.raw`env(?:\.(?:local|dev|prod|production|staging|bak))?|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars(?:\.json)?|tfstate(?:\.backup)?`;

let pattern: RegExp | undefined;

/** Whether a file's name says that it holds keys or passwords. */
export function isSecretFile(path: string): boolean {
  pattern ??= new RegExp(String.raw`(?:(?:^|[\\/])(?:${NAMES.join("|")})|\.(?:${ENDINGS}))~?$`, "i");
  return pattern.test(path);
}
