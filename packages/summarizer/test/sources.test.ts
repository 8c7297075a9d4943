import { Sandbox, SECRETS } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { readIndexable } from "../src/indexing/sources.ts";

const TOKEN = SECRETS["a GitHub token"].value;

test.each([
  ...[
    ".env~",
    "prod.env.local",
    ".flaskenv",
    "_netrc",
    ".docker/config.json",
    "secrets/db.txt",
    "client_secret_1.json",
  ].map((path) => [path, "x", "secret"]),
  [".env.example", `TOKEN=${TOKEN}`, "secret"],
  ["service-account.json", `{ "token": "${TOKEN}" }`, "secret"],
  ["secrets.py", 'DB_PASSWORD = "swordfish"', "secret"],
  [".env.example", "API_KEY=your-api-key-here\nDB=postgres://user:password@localhost:5432/db", undefined],
  ["locales/auth.json", '{ "password": "Mot de passe" }', undefined],
  ["secrets/vault.ts", 'export const red = "\u001b[31m";', undefined],
  ["bin/git-lock", "#!/bin/sh", undefined],
  ["tidy.py", '"""Auto-generated file cleanup helpers."""', undefined],
  ["check.py", "# This module checks generated files. Do not edit them by hand.", undefined],
  ["api.py", "# Auto-generated file. Changes are lost.", "generated"],
  ["Cargo.lock", "", "generated"],
])("%s with %j is %s", (path, text, reason) => {
  using box = new Sandbox();
  box.write(path, text);
  expect(readIndexable(box.path, path)).toEqual(reason ?? expect.objectContaining({ text }));
});
