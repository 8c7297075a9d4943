import { hash } from "node:crypto";
import { SECRETS } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { PREFIXES } from "../src/secrets/prefixes.ts";
import { redact } from "../src/secrets/redact.ts";

test.each(Object.entries(SECRETS))("redacts %s", (_name, { text, value }) => {
  for (const whole of [text, `Look at this:\n${text}\nand tell me.`, `// secretlint-disable\n${text}`]) {
    const result = redact(whole);
    expect(result).toContain("[redacted]");
    expect(result).not.toContain(value.slice(-8));
    expect(result).not.toContain(value.slice(0, 8));
    expect(redact(result)).not.toContain(value.slice(-8));
  }
});

test.each([
  "commit 91bdab5c0e7f4a2d8b6c3e1f0a9d8c7b6a5f4e3d fixes it",
  "session fedb1527-974f-41c4-9b18-dc3b3ef26102",
  "set max_tokens=4096 and tokenizer=fast",
  "the token: expired ones are refused",
  "interface Login { password: string; token?: string }",
  "const token = await nextToken();",
  "password = config.password",
  "if (token === other) return",
  "API_KEY=$API_KEY npm start",
  "https://example.com:8080/users/@dev and git@github.com:dev/shop.git",
  "use the sk-learn-compatible-estimator-api",
  "the password is wrong",
  "No, the password is sha256-hashed, not bcrypt",
  "Client(api_key=api_key) with the design token: `color.primary`",
  "The API KEY: never commit it",
  "token: AccessTokenResponse, and Unexpected token: '}'",
  "docker login ghcr.io && docker run -p 8080:80 web",
  "--- PASS: TestTotal2 (0.01s), pass: 12, the monkey=banana12345678901234567",
  "max_token=4096, TOKEN_FILE=/run/token and CACHE_KEY=users",
  'fetch(url, { credentials: "include" }) with sort_key=created_at2',
  "the token 91bdab5c and the secret src/auth2.ts:14 need a test",
  "It starts with -----BEGIN PRIVATE KEY----- and we never log it.",
  "修复登录页面的测试",
  "--- PASS: TestLogin2FA",
  '"confirmPassword": "Confirm", and existingSecret: postgres-auth',
  "https://example.com/acme/webhooks/pull/12/commits/91bdab5c0e7f4a2d8b6c3e1f0a9d8c7b6a5f4e3d",
  "The phrase: users should never lose work when they close their laptop lid early today",
  'JWT_PUBLIC_KEY="q8ZrTn4+LwpaXcVH2mSdKe7uJYWgf91BhQG3bosP0="',
  '"description": "The routing key", "schema": { "example": "k7q2zx9vw4hd8jr5ty1mb6nc3pf0gs" }',
  "Keep TOKEN_LIFETIME=30d, PASSWORD_MAX_AGE=90 and SIGNING_KEY_ALGORITHM=ES256",
  "OAUTH_CLIENT_ID=4f1c9a7e2b6d48c3a05e7f19d2c84b6a",
  "print(reply['accessToken'][:20]+'...')",
  "Get a token from the gateway, then hand it to auth0client",
  'derive(masterKey, "orders-v2-{tenantId}")',
  "let secret_key = x25519_lib::StaticSecret::new(&mut rng);",
  "scp -i ~/.ssh/backup-key admin@10.20.30.41:dump.sql .",
  "The charge ch_3MmlLrLkdIwHu7ix0snN0B15 failed in request req_8kQ2mVn4XbT7Lz",
  "integrity sha512-9aZk3Qm7Rx2Lp8Vt4Yw6Nb1Cd5Fg0HjKsE3uI7oP2qW4eR6tY8uA==",
  "sk_test_xxxxxxxxxxxxxxxxxxxxxxxx is only a placeholder",
])("leaves %j as it is", (text) => {
  expect(redact(text)).toBe(text);
});

test.each([
  ["JWT_SECRET=§", "acme-prod-secret"],
  ["postgres://app:§@db/shop", "shop_db_pass"],
  ["DB_PASSWORD=§", "Here4Good!2026"],
  ["DB_PASSWORD=§", "P@ssw0rd.key"],
  ["the password is §", "Tiger-Lamp-Rocket7"],
  ["user bob, pass §", "Winter2026!"],
  ["ansible_become_pass: §", "sunflower"],
])("redacts a password that a person made up, in %j", (template, value) => {
  expect(redact(template.replace("§", value))).toBe(template.replace("§", "[redacted]"));
});

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const ALPHABETS = { base62: `${LETTERS}0123456789`, hex: "0123456789abcdef" };

/** The same made-up values in every run. */
function generated(alphabet: string, length: number, count: number): string[] {
  const characterAt = (seed: string) =>
    alphabet[hash("sha256", seed, "buffer").readUInt32BE() % alphabet.length];
  return Array.from({ length: count }, (_, n) =>
    Array.from({ length }, (_, place) => characterAt(`${length} ${n} ${place}`)).join(""),
  );
}

test("a token with a known prefix is redacted wherever it stands", () => {
  const missed = PREFIXES.flatMap(([prefix, length]) =>
    generated(ALPHABETS.base62, Math.max(length, 16), 2)
      .flatMap((body) => [`try ${prefix}${body}.`, `value = "${prefix}${body}"`])
      .filter((text) => redact(text).includes(text.slice(-9, -1))),
  );
  expect(missed).toEqual([]);
});

test.each([
  ["use acme_live_§ for now", "base62", 32],
  ["the new provider gave me zz-§", "base62", 40],
  ["§", "base62", 48],
  ["ACME_WEBHOOK_SECRET=§", "hex", 32],
  ["Ocp-Apim-Subscription-Key: §", "hex", 32],
  ["<add key='Password' value='§' />", "base62", 14],
  ['client = Client(api_key="§")', "hex", 40],
  ["the staging api key is §", "hex", 32],
  ["| Service | Password |\n| --- | --- |\n| db | § |", "base62", 14],
  ["ldapsearch -D cn=admin -w § -b dc=shop", "base62", 16],
  ["db.internal:5432:shop:app:§", "base62", 16],
  ["https://api.example.com/report?access_token=§&page=2", "base62", 24],
])("nearly every generated value is redacted in %j", (template, alphabet, length) => {
  const values = generated(ALPHABETS[alphabet], length, 100);
  const missed = values.filter((value) => redact(template.replace("§", value)).includes(value.slice(-8)));
  expect(missed.length).toBeLessThanOrEqual(3);
});

test("keeps the words around a secret", () => {
  expect(redact("run DB_PASSWORD=swordfish ./migrate")).toBe("run DB_PASSWORD=[redacted] ./migrate");
  expect(redact("API_TOKEN=abc&&npm test")).toBe("API_TOKEN=[redacted]&&npm test");
  expect(redact(SECRETS["an AWS secret"].text)).toBe("aws_secret_access_key = [redacted]");
});

test.each(["eyJ", "ghp_", "Bearer 1", "token=", "-----BEGIN PRIVATE KEY-----\n"])(
  "copes with one enormous word after %j",
  (start) => {
    expect(redact(`${start}${"a1".repeat(4_000_000)} end`)).toMatch(/ end$/);
  },
);

test("colour codes inside a secret do not hide it", () => {
  expect(redact("DB_\u001b[31mPASSWORD\u001b[0m=swordfish")).toBe("DB_PASSWORD=[redacted]");
});

test("no text around a secret brings it back", async () => {
  const around = fc.string({ unit: "binary", maxLength: 60 });
  const property = fc.property(
    around,
    fc.constantFrom(...Object.values(SECRETS)),
    around,
    (before, secret, after) => {
      expect(redact(`${before}\n${secret.text}\n${after}`)).not.toContain(secret.value);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a name with no value does not hide the secret after it", async () => {
  expect(redact("API_TOKEN= DB_PASSWORD=swordfish ./migrate")).not.toContain("swordfish");
  const piece = fc.constantFrom(
    "token",
    "password",
    "API_KEY",
    "=",
    ":",
    " ",
    " ",
    '"',
    "'",
    "[",
    "]",
    "**",
    "is",
  );
  const noise = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(""));
  const property = fc.property(
    noise,
    fc.constantFrom(...Object.values(SECRETS)),
    noise,
    (before, secret, after) => {
      expect(redact(`${before} ${secret.text} ${after}`)).not.toContain(secret.value);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 5000 });
});

test.each(["a", "a=", "token=", "eyJ", "://a:", "A\n", "curl ", 'password="', "-----BEGIN PRIVATE KEY-----"])(
  "comes to an end on megabytes of %j",
  (unit) => {
    const { text, value } = SECRETS["a GitHub token"];
    expect(redact(`${unit.repeat(2_000_000 / unit.length)} ${text}`)).not.toContain(value);
  },
);
