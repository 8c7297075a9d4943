import { SECRETS } from "@lorepin/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "../src/index.ts";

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
])("leaves %j as it is", (text) => {
  expect(redact(text)).toBe(text);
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
