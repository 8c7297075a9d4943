/** Samples, as in samples.ts, of the languages of apps and of the files that hold code among other things. */
export const MORE_SAMPLES = [
  {
    path: "Cart.kt",
    text: `package shop.cart

import shop.tax.Rate
import shop.items.*

/** Holds the lines of an order. */
@Keep("x")
@Stable
class Cart
  @Inject
  constructor(val id: Int) {
    companion object {
      const val MAX = 9
    }
    var size = 0
      set(value) {
        field = value
      }
    internal fun add(line: Line): Int {
      fun check() {}
      return 1
    }
  }
fun interface Rule {
  fun \`is met\`(): Boolean
}
private object Cache
fun List<Line>.total() = 1
`,
    purpose: "Cart: Holds the lines of an order.",
    dependencies: ["shop.tax.Rate", "shop.items"],
    symbols: [
      "7-23 class Cart",
      "13-13 const Cart.MAX",
      "15-18 property Cart.size",
      "16-18 setter Cart.size.setter",
      "19-22 -method Cart.add",
      "20-20 -function Cart.add.check",
      "24-26 interface Rule",
      "25-25 method Rule.is met",
      "27-27 -object Cache",
      "28-28 function total",
    ],
  },
  {
    path: "Cart.swift",
    text: `import Foundation

/// Holds the lines of an order.
public struct Cart {
    public private(set) var size: Int {
        get { 1 }
        set { save() }
    }
    public init(id: Int) {}
    #if os(iOS)
    func add(_ line: Line) throws -> Int {
        let check = { true }
        return 1
    }
    #endif
}
public extension Cart {
    func total() {}
    private func round() {}
}
public protocol Rule {
    func isMet() -> Bool
}
`,
    purpose: "Cart: Holds the lines of an order.",
    dependencies: ["Foundation"],
    symbols: [
      "4-16 struct Cart",
      "5-8 property Cart.size",
      "7-7 setter Cart.size.setter",
      "9-9 constructor Cart.init",
      "11-14 -method Cart.add",
      "12-12 -function Cart.add.check",
      "17-20 impl Cart",
      "18-18 method Cart.total",
      "19-19 -method Cart.round",
      "21-23 interface Rule",
      "22-22 method Rule.isMet",
    ],
  },
  {
    path: "cart.dart",
    text: `import 'package:shop/tax.dart';
part 'cart.g.dart';

/// Holds the lines of an order.
class Cart {
  final int _id;
  Cart.empty() : _id = 0;
  set size(int value) {
    save();
  }
  @override
  Future<int> add(Line line) async {
    void check() {
      go();
    }
    return 1;
  }
}
typedef Rule = bool Function();
const max = 9;
void _main() {
  go();
}
`,
    purpose: "Cart: Holds the lines of an order.",
    dependencies: ["package:shop/tax.dart", "cart.g.dart"],
    symbols: [
      "5-18 class Cart",
      "6-6 -property Cart._id",
      "7-7 constructor Cart.empty",
      "8-10 property Cart.size",
      "8-10 setter Cart.size.setter",
      "11-17 method Cart.add",
      "13-15 -function Cart.add.check",
      "19-19 type Rule",
      "20-20 const max",
      "21-23 -function _main",
    ],
  },
  {
    path: "Cart.vue",
    text: `<template>
  <p @click="add">import it from "./nowhere"</p>
</template>
<!-- <script>function unused() {}</script> -->
<script setup lang="ts" generic="T extends List<Line>">
// Shows the lines of an order.

import Row from "./Row.vue";
function add<T>(line: T) {
  go();
}
</script>
<script type="application/json">{ "a": 1 }</script>
<style>
p { color: red }
</style>
`,
    purpose: "Shows the lines of an order.",
    dependencies: ["./Row.vue"],
    symbols: ["9-11 -function add"],
  },
  {
    path: "Cart.svelte",
    text: `<script>
	import { total } from "$lib/total";
	export let lines;
</script>

<p>{total(lines)}</p>
`,
    purpose: null,
    dependencies: ["$lib/total"],
    symbols: ["3-3 let lines"],
  },
  {
    path: "Cart.astro",
    text: `---
import Row from "./Row.astro";
const { lines } = Astro.props;
---
<script src="/a.js" />
<Row />
<script>
  function open() {}
</script>
`,
    purpose: null,
    dependencies: ["./Row.astro"],
    symbols: ["3-3 -const lines", "8-8 -function open"],
  },
  {
    path: "cart.ipynb",
    text: `{
 "cells": [
  {
   "cell_type": "markdown",
   "source": [
    "Totals of last year's carts."
   ]
  },
  {
   "cell_type": "code",
   "outputs": [
    {
     "text": [
      "def printed(): pass\\n"
     ]
    }
   ],
   "source": [
    "%matplotlib inline\\n",
    "import pandas\\n",
    "def total(lines):\\n",
    "    return \\"a\\""
   ]
  },
  {
   "cell_type": "code",
   "source": [
    "%%bash\\n",
    "size=1"
   ]
  }
 ]
}
`,
    purpose: "Totals of last year's carts.",
    dependencies: ["pandas"],
    symbols: ["21-22 function total"],
  },
];
