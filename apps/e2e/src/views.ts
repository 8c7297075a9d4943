// The way to each view of the dashboard, and to its details, with the showcase's data.
import type { Page } from "@lorepin/testkit/browser";

interface View {
  link: string;
  go?(page: Page): Promise<unknown>;
  /** All of these show once it has loaded. */
  texts: string[];
}

export const VIEWS: View[] = [
  { link: "Brief", texts: ["don't touch cartTotal", "1 task to review", "src/shipping.ts"] },
  {
    link: "Timeline",
    texts: ["Support partial refunds", "Drop the old coupon codes", "Staging has the refund cap"],
  },
  {
    link: "Conversations",
    go: (page) => page.getByRole("link", { name: "Support partial refunds" }).click(),
    texts: ["don't touch cartTotal", "expected 3333 to be 3334", "Refunds are now capped"],
  },
  { link: "Todos", texts: ["Store seen webhook ids"] },
  {
    link: "Notes",
    go: (page) => page.getByRole("link", { name: "Refunds round down" }).click(),
    texts: ["Cap a refund at what is left", "Math.min(left"],
  },
  {
    link: "Search",
    async go(page) {
      await page.getByRole("searchbox").fill("how are refunds rounded");
      await page.keyboard.press("Enter");
      await page.getByRole("button", { name: "order.paidCents" }).first().click();
    },
    texts: ["src/refunds.ts", "never pay back more", "import { cartTotal }"],
  },
  {
    link: "Dispatches",
    go: (page) => page.getByRole("link", { name: "Refactor webhooks" }).click(),
    texts: ["Check passed", "+  if (!seen.insert", "how duplicates are detected"],
  },
  { link: "Automations", texts: ["nightly-audit", "503", "Latest runs"] },
  {
    link: "Usage",
    go: (page) => page.locator("canvas[width]").nth(1).waitFor(),
    texts: ["claude-opus-5-6", "dispatch: refactor", "src/taxes.ts", "The brief, at"],
  },
  { link: "All projects", texts: ["Invoices and dunning", "1 to review"] },
];

export async function openView(page: Page, { link, go, texts }: View): Promise<void> {
  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: link }).click();
  await page.getByRole("heading", { level: 1, name: link }).waitFor();
  await go?.(page);
  for (const text of texts)
    await page.getByRole("main").getByText(text).filter({ visible: true }).first().waitFor();
  await page.locator(".loading").first().waitFor({ state: "detached" });
}
