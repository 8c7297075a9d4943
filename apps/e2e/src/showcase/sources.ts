// The code of a small, made-up shop.

const CART = `import type { Item } from "./catalog.ts";

/** Prices are whole cents. A discount applies to the sum, not to each line. */
export function cartTotal(items: Item[], discount = 0): number {
  const sum = items.reduce((total, { cents, quantity }) => total + cents * quantity, 0);
  return Math.round(sum * (1 - discount));
}

export function itemCount(items: Item[]): number {
  return items.reduce((count, { quantity }) => count + quantity, 0);
}
`;

const REFUNDS = `import { cartTotal } from "./cart.ts";
import type { Item, Order } from "./catalog.ts";

/** What goes back to the customer for some of an order's items. */
export function refundAmount(order: Order, returned: Item[]): number {
  const share = cartTotal(returned) / cartTotal(order.items);
  return Math.floor(order.paidCents * share);
}
`;

export const CAPPED_REFUNDS = REFUNDS.replace(
  "  return Math.floor(order.paidCents * share);",
  "  const left = order.paidCents - order.refundedCents;\n  return Math.min(left, Math.round(order.paidCents * share));",
);

export const WEBHOOKS = `import { refundAmount } from "./refunds.ts";

const seen = new Set<string>();

/** The payment provider delivers each event at least once. */
export function handlePayment(event: PaymentEvent): void {
  if (seen.has(event.id)) return;
  seen.add(event.id);
  if (event.type === "refund") event.order.refundedCents += refundAmount(event.order, event.items);
}
`;

/** Large enough to be outlined. */
const TAXES = [
  "Austria",
  "Belgium",
  "Denmark",
  "Finland",
  "France",
  "Germany",
  "Ireland",
  "Italy",
  "Poland",
  "Spain",
]
  .flatMap((country) =>
    ["Books", "Food", "Clothing", "Services", "Software"].map((kind) => `${kind}In${country}`),
  )
  .map(
    (name) => `export function taxOn${name}(cents: number, on: Date): number {
  const rate = rates.at("${name}", on);
  if (rate === undefined) throw new MissingRate("${name}", on);
  return Math.round(cents * rate);
}
`,
  )
  .join("\n");

export const FILES = {
  "package.json": JSON.stringify({ name: "storefront", description: "The web shop's checkout and refunds" }),
  "src/cart.ts": CART,
  "src/refunds.ts": REFUNDS,
  "src/webhooks.ts": WEBHOOKS,
  "src/taxes.ts": TAXES,
  "src/coupons.ts":
    "export function legacyCoupon(code: string): number {\n  return code.startsWith('OLD') ? 0.1 : 0;\n}\n",
};
