import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Checkout } from "../data/checkouts.ts";

export const CheckoutContext = createContext<Checkout>({ root: "", label: "" });

/** Says which checkout a view shows, or a form changes. */
export function CheckoutName(): JSX.Element {
  const { root, label } = useContext(CheckoutContext);
  return (
    <p class="checkout">
      <span class="strong">{label}</span> <span class="path">{root}</span>
    </p>
  );
}
