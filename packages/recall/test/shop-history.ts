import { Conversation, initProject } from "@lorepin/feature-testkit";
import type { Folder, Sandbox } from "@lorepin/testkit";

export const CORRECTION = "we run two pods, use the events table for every webhook";

const FILES = {
  "README.md": "# Shop\n\nA small web shop. Run `npm start`.\n",
  "package.json": '{ "name": "shop", "version": "1.0.0" }\n',
  "src/cart.js": "export const total = (items) => items.reduce((sum, it) => sum + it.price, 0);\n",
  "src/db.js": "export const db = { events: new Map(), orders: new Map() };\n",
  "src/footer.css": "footer { color: gray; padding: 1em; }\n",
  "src/auth/session.js": "export const login = (user) => ({ cookie: user.id });\n",
  "src/mail/receipt.js": "export const receipt = (order) => 'Thanks for order ' + order.id;\n",
  "src/webhooks/payment.js": "export function onPayment(event) {\n  markPaid(event.order);\n}\n",
  "src/webhooks/refund.js": "export function onRefund(event) {\n  payBack(event.order);\n}\n",
};

export const PAYMENT =
  "export function onPayment(event) {\n  if (db.events.has(event.id)) return;\n  markPaid(event.order);\n}\n";

/** Commits the working tree as if that many days ago. */
export function commitAt(repo: Folder, daysAgo: number, subject: string, files = {}): void {
  const date = `${Math.floor(Date.now() / 1000 - daysAgo * 86_400)} +0000`;
  repo.with({ GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date }).commit(subject, files);
}

/** Three weeks of work in a small project, all from before `init`. */
export async function shopHistory(box: Sandbox) {
  const repo = box.repo("shop", FILES);
  const done = (daysAgo: number, asked: string, path: string, content: string, subject: string) => {
    const conversation = new Conversation(repo, { daysAgo }).user(asked).write(path, content).reply("Done.");
    commitAt(repo, daysAgo - 0.1, subject);
    return conversation;
  };
  const payment = new Conversation(repo, { daysAgo: 21 })
    .user("Orders get marked paid twice when Stripe retries. Make the payment handler idempotent.")
    .write("src/webhooks/payment.js", "const seen = new Set();\n")
    .reply("I keep the ids in a set in memory.")
    .user(CORRECTION)
    .write("src/webhooks/payment.js", PAYMENT)
    .reply("It now looks the id up in the events table.");
  commitAt(repo, 20.9, "Ignore repeated payment events");
  const cart = done(
    18,
    "The cart total ignores quantities. Please fix it and add a test.",
    "src/cart.js",
    "export const total = (items) => items.reduce((sum, it) => sum + it.price * it.quantity, 0);\n",
    "Multiply by the quantity",
  );
  const auth = new Conversation(repo, { daysAgo: 14 })
    .user("Migrate auth from cookies to signed tokens.")
    .write(
      "src/auth/tokens.js",
      "export const sign = (user) => jwt.sign({ subject: user.id }, privateKey);\n",
    )
    .reply("Tokens are signed. The login route still sets the old cookie.");
  repo.git("stash", "--include-untracked");
  done(
    9,
    "Show the delivery date in the receipt email.",
    "src/mail/receipt.js",
    "export const receipt = (order) => 'Order ' + order.id + ' arrives on ' + order.deliveryDate;\n",
    "Add the delivery date to receipts",
  );
  done(
    2,
    "Explain the install steps in the README.",
    "README.md",
    "# Shop\n\nInstall with `npm ci`.\n",
    "Document installing",
  );
  repo.git("stash", "pop");
  await initProject(repo);
  return { repo, payment, cart, auth };
}
