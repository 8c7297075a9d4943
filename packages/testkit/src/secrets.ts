// Made-up secrets, put together from parts so that scanners do not flag this file.
const random = (length: number): string => "aB3dE5fG7hJ9kL2mN4pQ6rS8tU1vW0xYz".repeat(5).slice(0, length);

const keyLine = `MIIEvQIBADANBgkqhkiG9w0BAQEFAASC${random(32)}`;
const [begin, end] = ["BEGIN", "END"].map((word) => `-----${word} RSA PRIVATE KEY-----`);
const jwt = ["eyJhbGciOiJIUzI1NiJ9", "eyJzdWIiOiIxMjM0NTY3ODkwIn0", random(43)].join(".");

const within = (value: string, say = (it: string): string => it): { value: string; text: string } => ({
  value,
  text: say(value),
});

/** Each `text` holds a `value` that must never be stored. */
export const SECRETS: Record<string, { value: string; text: string }> = {
  "a GitHub token": within(`ghp${"_"}${random(36)}`),
  "an Anthropic key": within(`sk${"-ant-api03-"}${random(93)}AA`),
  "an npm token": within(`npm${"_"}${random(36)}`),
  "a Slack webhook": within(random(24), (it) => `https://hooks.slack${".com"}/services/T0001/B0001/${it}`),
  "an AWS key id": within(`AKIA${"Q7RS2TUV4WXY6ZAB"}`),
  "an AWS secret": within(`wJalr/${random(34)}`, (it) => `aws_secret_access_key = ${it}`),
  "a JWT": within(jwt),
  "a password in the environment": within("swordfish", (it) => `DB_PASSWORD=${it} ./migrate`),
  "a quoted password": within("correct horse battery", (it) => `export PGPASSWORD="${it}"`),
  "a password in JSON": within("letmeinplease", (it) => `{"user": "app", "password": "${it}"}`),
  "a password in escaped JSON": within("letmeintoo", (it) => `-d "{\\"password\\":\\"${it}\\"}"`),
  "a password in YAML": within("opensesame", (it) => `db:\n  password: ${it}\n  port: 5432`),
  "a password in a sentence": within("hunter22", (it) => `the admin password is ${it}`),
  "a password in a URL": within("s3cr3t!pw", (it) => `redis://:${it}@cache:6379/0`),
  "a password with an @ in a URL": within("ssw0rd77", (it) => `https://dev:p@${it}@example.com/repo.git`),
  "a database URL": within("tr0ub4dor", (it) => `postgres://app:${it}@db.example.com/shop`),
  "a token in a query": within(random(20), (it) => `https://example.com/feed?access_token=${it}`),
  "a bearer token": within(random(30), (it) => `curl -H 'Authorization: Bearer ${it}' localhost`),
  "a password for curl": within("qwertyuiop", (it) => `curl -u admin:${it} localhost`),
  "a password for mysql": within("rootpw99", (it) => `mysql -u root -p${it} shop`),
  "a password as an option": within("zxcvbnm1", (it) => `docker login --password ${it}`),
  ...Object.fromEntries(
    [
      "DB_PASSWORD_PROD=%",
      "STRIPE_KEY=%",
      "APP_KEY=base64:%",
      "password: `%`",
      "**Password:** %",
      'password: str = "%"',
      'os.environ["API_TOKEN"] = "%"',
      'DB_PASSWORD="a\\"%"',
      "ENV DB_PASSWORD %",
      "- name: DB_PASSWORD\n  value: %",
      "<password>%</password>",
      "Server=db;Pwd=%;",
      "CREATE USER app WITH PASSWORD '%'",
      "docker login -u dev -p %",
      "sshpass -p % ssh host",
      "redis-cli -a %",
      "gh secret set DEPLOY --body %",
      "https://%@github.com/dev/shop",
      "Cookie: session=%",
      "https://example.com/map?key=%",
      "my api key is %",
      "the db password for staging is %",
      "user: bob pass: %",
      "password: Pa55(%",
      "db_password=Xy9[%",
      'stripeKey: "abc%"',
    ].map((form) => [form, within("k7Qm2Zp9Xw4Rt8Lv3N", (it) => form.replace("%", it))]),
  ),
  "a private key": within(keyLine, (it) => `${begin}\n${it}\n${it}\n${it}\n${end}`),
  "the start of a private key": within(keyLine, (it) => `${begin}\n${it}\n${it}`),
  "the end of a private key": within(keyLine, (it) => `${it}\n${it}\n${end}`),
};
