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
  ["terraform.tfvars.json", "{}", "secret"],
  [".yarnrc.yml", `npmAuthToken: ${TOKEN}`, "secret"],
  [".mcp.json", `{ "env": { "GITHUB_TOKEN": "${TOKEN}" } }`, "secret"],
  ["Dockerfile", "ENV DB_PASSWORD=q7Rw2xLp9Vt4", "secret"],
  ["config/database.yml.dist", "url: postgres://app:q7Rw2xLp9Vt4@db/app", "secret"],
  ["deep.properties", `${"a=1\n".repeat(30_000)}token=${TOKEN}`, "secret"],
  [".yarnrc.yml", `nodeLinker: pnp\nnpmAuthToken: \${NPM_TOKEN}`, undefined],
  ["compose.yml", "POSTGRES_PASSWORD: postgres\nsecret: my-release-db-v2", undefined],
  [
    "fixtures/user.json",
    '{ "id": "9f2c4b1e-7d3a-4c58-b6e0-1a2b3c4d5e6f", "password": "password123" }',
    undefined,
  ],
  ["deps.yaml", "integrity: sha512-Qm9vb2s3Rk9xV2xUc1p4Y0p2QjNuTTRrTDVqSDZnRjdkUzhhUDlvSTB1WQ==", undefined],
  ["config/database.yml", "password: Xk7mQ2vLp9", "secret"],
  ["appsettings.json", '{ "Db": "Server=db;Password=Winter2026!Shop;" }', "secret"],
  ["values.yaml.j2", `token: ${TOKEN}`, "secret"],
  ["k8s/db.yaml", "kind: Secret\ndata:\n  url: cG9zdGdyZXM6Ly9kYi9zaG9w\n", "secret"],
  ["ci.yml", "ADMIN_PASSWORD: Test1234!", undefined],
  ["Login.vue", `const token = "${TOKEN}";`, undefined],
  ...["Secrets.swift", "secrets/Keys.kt", "secrets.dart"].map((path) => [path, "x", "secret"]),
  ["build.gradle.kts", `val token = "${TOKEN}"`, "secret"],
  ["a.ipynb", JSON.stringify({ cells: [{ source: [`token = "${TOKEN}"`] }] }), "secret"],
  ["api.test.js", `const token = "${TOKEN}";`, undefined],
  ["secrets.py", 'DB_PASSWORD = "swordfish"', "secret"],
  [".env.example", "API_KEY=your-api-key-here\nDB=postgres://user:password@localhost:5432/db", undefined],
  ["locales/auth.json", '{ "password": "Mot de passe" }', undefined],
  ["secrets/vault.ts", 'export const red = "\u001b[31m";', undefined],
  ["bin/git-lock", "#!/bin/sh", undefined],
  ["tidy.py", '"""Auto-generated file cleanup helpers."""', undefined],
  ["check.py", "# This module checks generated files. Do not edit them by hand.", undefined],
  ["api.py", "# Auto-generated file. Changes are lost.", "generated"],
  ["Cargo.lock", "", "generated"],
])("%s is indexed or not for what it holds (case %#)", (path, text, reason) => {
  using box = new Sandbox();
  box.write(path, text);
  expect(readIndexable(box.path, path)).toEqual(reason ?? expect.objectContaining({ text }));
});
