// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
// Small projects with the uses of one symbol. A line that ends in YES is a certain use, and one that ends in MAYBE a
// possible one. No other line may be listed.
export const SAMPLES = {
  "a TypeScript method, told from others by its receiver": {
    place: "Cart.total",
    files: {
      "cart.ts": `export class Cart {
  total(): number { return 0; }
  twice() { return this.total() * 2; } // YES
  static empty() { return new Cart(); }
}
export class Order {
  total(): number { return 1; }
  twice() { return this.total() * 2; }
}
export class Gift extends Cart {}
export const open = async (): Promise<Cart> => new Cart();
`,
      "pay.ts": `import { Cart, Gift, open, Order as Sale } from "./cart.js";
import { Meter } from "meters";
// cart.total() in a comment
export async function pay(cart: Cart | undefined, sale: Sale, carts: Cart[], thing, meter: Meter) {
  cart?.total(); // YES
  sale.total();
  meter.total();
  thing.total(); // MAYBE
  new Gift().total(); // YES
  Cart.empty().total(); // YES
  (await open()).total(); // YES
  (thing as Cart).total(); // YES
  for (const one of carts) one.total(); // YES
  const label = "cart.total()" + \`cart.total \${sale.total()}\`;
  const shown = \`\${carts[0].total()}\`; // YES
  const pattern = /["']total/, total = 1;
  return { total: total };
}
export function take({ total }: Cart) { // YES
  return total(); // YES
}
`,
    },
  },
  "a function, through renamed imports and exports": {
    place: "tax.ts#round",
    files: {
      "tax.ts": "export default function round(n) { return n; }\nexport { round }; // YES\n",
      "other.ts": "export function round(n) { return n; }\nround(1);\n",
      "index.ts": 'export { round as cents } from "./tax"; // YES\nexport * from "./other";\n',
      "a.ts": `import * as all from "./index";
import nearest from "./tax"; // YES
all.cents(1); // YES
all.round(1);
nearest(2); // YES
Math.round(3);
`,
      "b.cjs": `const { round } = require("./tax"); // YES
const twice = (round) => round(round(1));
function shadow() {
  const round = 1;
  return round;
}
round(4); // YES
`,
      "e.cjs": 'var near = require("./tax").round; // YES\nnear(5); // YES\n',
      "c.ts": 'import { round } from "@shop/tax"; // MAYBE\nround(1); // MAYBE\n',
      "d.ts": 'import { round } from "lodash";\nround(1);\n',
    },
  },
  "a function that is named like a TypeScript type": {
    place: "string",
    files: { "a.ts": "export function string(name: string): string[] {\n  return string(name); // YES\n}\n" },
  },
  "a function, through modules that pass on only what they export": {
    place: "parse.ts#parse",
    files: {
      "parse.ts": "export function parse() {}\n",
      "imports.ts": 'import * as parse from "./parse";\n',
      "hides.ts": "function parse() {}\n",
      "index.ts": 'export * from "./imports";\nexport * from "./hides";\nexport * from "./parse";\n',
      "a.ts": 'import * as all from "./index";\nall.parse(); // YES\n',
    },
  },
  "a function that is named like a keyword": {
    place: "keyof",
    files: { "a.ts": "export function keyof<T>(it: T): keyof T {\n  return keyof(it); // YES\n}\n" },
  },
  "a class that a parameter hides": {
    place: "Cart",
    files: { "a.ts": "class Cart {}\nconst make = (Cart) => new Cart();\nnew Cart(); // YES\n" },
  },
  "a component that is exported in a wrapper": {
    place: "Card",
    files: {
      "card/index.jsx": "function Card() {}\nexport default memo(Card); // YES\n",
      "card/Own.jsx": 'import Tile from "."; // YES\nexport const Own = () => <Tile />; // YES\n',
      "Page.jsx": `import Card from "./card"; // YES
export const a = <p>Don't show <Card /> if it's free</p>; // YES
export const b = <p>Takes image/* files</p>;
export const c = <Card />; // YES
`,
    },
  },
  "a function of a CommonJS module": {
    place: "lib.js#total",
    files: {
      "lib.js": "function total() {}\nmodule.exports = { sum: total }; // YES\n",
      "main.js": "module.exports = function other() {};\n",
      "a.js":
        'var n = 1,\n  sum = require("./lib").sum; // YES\nsum(); // YES\nimport("./lib").then((m) => m.total()); // MAYBE\n',
    },
  },
  "the main export of a CommonJS module": {
    place: "total",
    files: {
      "lib.js": "module.exports = function total() {};\n",
      "a.js": 'const sum = require("./lib"); // YES\nsum(); // YES\n',
    },
  },
  "a method that is assigned to an object": {
    place: "res.send",
    files: {
      "res.js":
        "var res = {};\nres.send = function send() {};\nres.send(); // YES\ntypeof other.send; // MAYBE\n",
    },
  },
  "a field of an interface": {
    place: "Options.retries",
    files: {
      "a.ts": `interface Options { retries: number }
function go(options: Options, retries: number) {
  go({ retries }, 1); // MAYBE
  go({ retries: 1 }, 1); // MAYBE
  return options.retries; // YES
}
`,
    },
  },
  "an action of a store": {
    place: "store.ts#addLine",
    files: {
      "store.ts":
        "export const useBasket = create((set) => ({\n  addLine: (line) => {\n    set(line);\n  },\n}));\n",
      "Row.tsx": `import { useBasket } from "./store";
export function Row() {
  const { addLine } = useBasket(); // YES
  return <a title="addLine" onClick={() => addLine(1)}>Don't</a>; // YES
}
`,
    },
  },
  "a helper of Vue and Svelte components": {
    place: "toCents",
    files: {
      "money.ts": "export const toCents = (n) => n * 100;\n",
      "Row.vue": `<script setup lang="ts">
import { toCents } from "./money"; // YES
// toCents
</script>
<!-- toCents -->
<template><p>It's {{ toCents(1) }}</p></template> // YES
<style>.toCents {}</style>
`,
      "Sum.svelte":
        '<script>\n  import { toCents } from "./money"; // YES\n</script>\n<b>{toCents(2)}</b> // YES\n',
    },
  },
  "a Python method": {
    place: "shop/cart.py#Cart.total",
    files: {
      "shop/__init__.py": "from .cart import Cart as Basket\n",
      "shop/cart.py": `class Cart:
    """Has a total."""

    def total(self):
        return 0

    def twice(self):
        return f"total {self.total()}"  # YES


class Order:
    def __init__(self):
        self.cart = Cart()

    def total(self):
        return self.cart.total()  # YES


class Gift(Cart):
    def total(self):
        return 1
`,
      "pay.py": `from collections import Counter
import shop
from shop import cart as carts


def pay(a: "carts.Cart", b: carts.Order | None, c, total=1):
    a.total()  # YES
    b.total()
    c.total()  # MAYBE
    Counter().total()
    carts.Gift().total()  # MAYBE
    made = shop.Basket()
    made.total()  # YES
    if (found := c.find()) is not None:
        found.total()  # MAYBE
    return pay(total=total)


def test_local():
    class Own(shop.Basket):
        pass

    Own().total()  # YES
`,
    },
  },
  "a Python class, in quoted types too": {
    place: "Cart",
    files: {
      "cart.py":
        '__all__ = ["Cart"]  # MAYBE\n\n\nclass Cart:\n    def copy(self) -> "Cart":  # MAYBE\n        print("Cart")\n        return Cart()  # YES\n',
    },
  },
  "a Python function, by imports in functions and with fallbacks": {
    place: "lib.py#größe",
    files: {
      "lib.py": "def größe():\n    pass\n",
      "other.py": "def größe():\n    pass\n",
      "a.py": `def a():
    from other import größe
    größe()


def b():
    from lib import größe  # YES
    größe()  # YES
`,
      "b.py":
        "try:\n    from fast import größe\nexcept ImportError:\n    from lib import größe  # YES\ngröße()  # YES\n",
    },
  },
  "a method, after a test of the receiver's type": {
    place: "Cart.add",
    files: {
      "a.py": `class Cart:
    def add(self): ...


class Other:
    def add(self): ...


def fill(x: Other):
    x.add()
    if isinstance(x, Cart):
        x.add()  # MAYBE
`,
    },
  },
  "a Python constructor": {
    place: "Cart.__init__",
    files: {
      "cart.py":
        "class Cart:\n    def __init__(self):\n        pass\n\n\nkind = Cart\ncart = Cart()  # YES\n",
    },
  },
  "a Go method, and calls through its interface": {
    place: "Cart.Total",
    files: {
      "go.mod": "module example.com/shop\n",
      "cart/cart.go": `package cart

type Summer interface {
	Total() int
}
type Ranger interface {
	Total() int
	Last() int
}
type Cart struct{}
type Gift struct {
	*Cart
}
type Order struct {
	Total int
}

func Open() (*Order, *Cart) { return nil, nil }
`,
      "cart/total.go": "package cart\n\nfunc (c *Cart) Total() int { return 0 }\n",
      "main.go": `package main

import (
	"example.com/meters"
	basket "example.com/shop/cart"
)

func pay(s basket.Summer, r basket.Ranger, g basket.Gift, m *meters.Meter, v any, all []*basket.Cart) {
	order, cart := basket.Open()
	cart.Total() // YES
	_ = order.Total
	s.Total() // YES
	r.Total()
	g.Total() // YES
	m.Total()
	v.(*basket.Cart).Total() // YES
	_ = basket.Order{Total: 1}
	_ = \`cart.Total()\`
	for _, one := range all {
		one.Total() // YES
	}
}
`,
    },
  },
  "a Go function, of its own package only": {
    place: "a/a.go#parse",
    files: {
      "go.mod": "module shop\n",
      "a/a.go": "package a\n\nfunc parse() int { return 0 }\n",
      "a/more.go": "package a\n\nfunc more() int {\n\tparse := parse() // YES\n\treturn parse\n}\n",
      "b/b.go": "package b\n\nfunc parse() int { return parse() }\n",
    },
  },
  "a Go method of a standard interface": {
    place: "Fault.Error",
    files: {
      "a.go":
        'package a\n\ntype Fault struct{}\n\nfunc (Fault) Error() string { return "" }\n\nfunc show(err error) {\n\terr.Error() // MAYBE\n}\n',
    },
  },
  "a Go constant, as a key": {
    place: "a.go#Alpha",
    files: {
      "a.go": `package a

const Alpha = 1

type Table map[int]string
type Row struct {
	Alpha int
}

var a = map[int]func() error{Alpha: nil} // YES
var b = Table{Alpha: "a"} // YES
var c = map[string]Table{"x": {Alpha: "a"}} // YES
var d = Row{Alpha: 2}
`,
    },
  },
  "a Java constant, in arithmetic": {
    place: "LIMIT",
    files: {
      "A.java":
        "class A {\n  static final int LIMIT = 1;\n  int f(int k) {\n    int z = k *LIMIT; // YES\n    return LIMIT; // YES\n  }\n}\n",
    },
  },
  "a Kotlin method, in a block with another receiver": {
    place: "Bag.put",
    files: {
      "a.kt":
        "class Bag {\n  fun put() {}\n}\nclass Own {\n  fun put() {}\n  fun fill(b: Bag) {\n    put()\n    b.apply { put() } // MAYBE\n  }\n}\n",
    },
  },
  "a C# attribute": {
    place: "AuditAttribute",
    files: { "a.cs": "class AuditAttribute {}\n[Audit] // YES\nclass Pay {\n  int Audit;\n}\n" },
  },
  "a Rust function under another name": {
    place: "total",
    files: {
      "src/lib.rs": "pub fn total() {}\n",
      "src/pay.rs": "use crate::{total as sum}; // YES\nfn pay() {\n    sum(); // YES\n}\n",
    },
  },
  "a PHP function, in a page": {
    place: "price",
    files: {
      "a.php": `<?php function price() {} ?>\n<p>The price isn't final.</p>\n<a href="<?= price() ?>"> // YES\n`,
    },
  },
  "a Vue component, by its tag": {
    place: "MyButton",
    files: {
      "a.vue": `<script setup>\nimport MyButton from "./b.vue"; // MAYBE\n</script>\n<template><my-button /></template> // MAYBE\n`,
    },
  },
  "a Java method": {
    place: "shop/Cart.java#total",
    files: {
      "shop/Cart.java": `package shop;
/** {@link #total} */
public class Cart {
  private int total;
  public int total() { return total; }
  int twice() { return total() * 2; } // YES
  public static Cart open() { return new Cart(); }
}
`,
      "bank/Cart.java": "package bank;\npublic class Cart {\n  public int total() { return 0; }\n}\n",
      "bank/Pay.java": "package bank;\nclass Pay {\n  int run(Cart cart) { return cart.total(); }\n}\n",
      "app/Pay.java": `package app;
import shop.Cart;
class Pay extends Cart {
  private final Cart own = null;
  void run(java.util.List<Cart> carts, bank.Cart other) {
    own.total(); // YES
    other.total();
    total(); // YES
    var made = Cart.open();
    made.total(); // YES
    carts.forEach(Cart::total); // YES
    carts.forEach(it -> it.total()); // MAYBE
    for (Cart one : carts) one.total(); // YES
  }
}
`,
      "app/More.kt": 'package app\nimport shop.Cart\nfun more(cart: Cart) = "total ${cart.total()}" // YES\n',
    },
  },
  "a C# class, by a part of its namespace": {
    place: "Rate",
    files: {
      "Rate.cs": "namespace Shop.Tax {\n  public class Rate {\n    public Rate() {}\n  }\n}\n",
      "Pay.cs":
        'namespace Shop {\n  class Pay {\n    Tax.Rate Own { get; } // YES\n    string A = @"Rate\\";\n    System.Rate B;\n  }\n}\n',
    },
  },
  "a C++ method that is defined outside its class": {
    place: "cart.cc#Cart.Total",
    files: {
      "cart.h":
        "class Cart {\n public:\n  Cart();\n  int Total();\n  int Twice();\n};\nstruct Order { int Total(); };\n",
      "cart.cc":
        '#include "cart.h"\nCart::Cart() {}\nint Cart::Total() { return 0; }\nint Cart::Twice() {\n  return Total() * 2; // YES\n}\n',
      "pay.cc":
        "int Pay(Cart* cart, const Order& order) {\n  order.Total();\n  return cart->Total(); // YES\n}\n",
    },
  },
  "a C function, and a static one of the same name": {
    place: "sum.c#total",
    files: {
      "sum.h": "int total(void);\n",
      "sum.c": "int total(void) { return 0; }\n",
      "own.c": "static int total(void) { return 1; }\nint own(void) { return total(); }\n",
      "pay.c":
        '#include "sum.h"\nint a(void) {\n  return total(); // YES\n}\nint b(void) {\n  int n, total;\n  return total;\n}\n',
    },
  },
  "a constant of a C enum without a name": {
    place: "kinds.h#KIND_GIFT",
    files: {
      "kinds.h": "typedef enum {\n  KIND_SALE,\n  KIND_GIFT\n} kind;\n",
      "pay.c": '#include "kinds.h"\nint is_free(kind k) {\n  return k == KIND_GIFT; // YES\n}\n',
    },
  },
  "a Rust method": {
    place: "Cart::total",
    files: {
      "src/cart.rs": `pub struct Cart<'a> { name: &'a str }
impl<'a> Cart<'a> {
    pub fn new() -> Self { todo!() }
    pub fn total(&self) -> u32 { 0 }
    fn twice(&self) -> u32 { self.total() * 2 } // YES
}
pub struct Order;
impl Order {
    pub fn total(&self) -> u32 { 1 }
}
`,
      "src/lib.rs": `use {crate::cart::{Cart, Order}};
fn pay(order: &Order, boxed: Box<Cart>) {
    let cart = Cart::new();
    cart.total(); // YES
    order.total();
    boxed.total(); // YES
    let text = r#"cart.total()"#;
}
`,
    },
  },
  "a PHP method": {
    place: "Cart::total",
    files: {
      "Cart.php": `<?php
namespace Shop;
class Cart {
    public function total(): int { return 0; }
    public static function open(): Cart { return new Cart(); }
}
class Order {
    public function total(): int { return $this->total(); }
}
`,
      "pay.php": `<?php
use Shop\\Cart;
function pay(\\Shop\\Order $order, $total) {
    $cart = Cart::open();
    $order->total();
    return $cart->total(); // YES
}
`,
    },
  },
  "a Ruby method": {
    place: "Cart#total",
    files: {
      "cart.rb": `class Cart
  def total
    @total
  end

  def total?
    "total #{total}" # YES
  end
end

class Order
  def total
    total
  end
end

def pay(thing)
  thing.total # MAYBE
end
`,
    },
  },
  "a Swift method that extends a type of the library": {
    place: "slug",
    files: {
      "Slug.swift": "extension String {\n  func slug() -> String { self }\n}\n",
      "Page.swift": 'func path(title: String) -> String {\n  return "slug/\\(title.slug())" // MAYBE\n}\n',
    },
  },
  "a Dart method": {
    place: "Cart.total",
    files: {
      "cart.dart": "class Cart {\n  int total() => 0;\n}\nclass Order {\n  int total() => 1;\n}\n",
      "pay.dart":
        "void pay(Cart cart, Order order) {\n  order.total();\n  print('total ${cart.total()}'); // YES\n}\n",
    },
  },
  "a shell function": {
    place: "deploy",
    files: {
      "run.sh":
        "deploy() {\n  echo 'deploy'\n}\n# deploy\ndeploy now # YES\n./deploy\necho \"$(deploy)\" # YES\n",
    },
  },
};
