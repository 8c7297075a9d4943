import { MORE_SAMPLES } from "./more-samples.ts";

/** One file for each language. A symbol is "lines kind name", with a dash before the kind if it is not public. */
export const SAMPLES = [
  {
    path: "cart.ts",
    text: `// Copyright 2026 Shop. All rights reserved.

/** Totals of a cart. Everything is in cents. */

import { tax } from "./tax.js";
import type { Item } from "@shop/items";
export * from "./discounts";
export { round as roundCents } from "./round";

export interface Line {
  item: Item;
}
export type Cents = number;
export enum Kind {
  Good,
}
/** Adds up. */
export function total(lines: Line[]): Cents;
export function total(lines: Line[], rate = "secret"): Cents {
  const inner = () => 1;
  return tax(inner());
}
export const { a, b: [c] } = load();
const helper = async (x) => {
  await import("./lazy");
};
@sealed
export default class Cart {
  #items = [];
  add(item: Item) {}
  private audit() {}
  onChange = () => {};
}
export namespace Rules {
  export const limit = 5;
}
export { helper };
`,
    purpose: "Totals of a cart.",
    dependencies: ["./tax.js", "@shop/items", "./discounts", "./round", "./lazy"],
    symbols: [
      "10-12 interface Line",
      "13-13 type Cents",
      "14-16 enum Kind",
      "18-22 function total",
      "20-20 -function total.inner",
      "23-23 const a",
      "23-23 const c",
      "24-26 function helper",
      "27-33 class Cart",
      "30-30 method Cart.add",
      "31-31 -method Cart.audit",
      "32-32 method Cart.onChange",
      "34-36 namespace Rules",
      "35-35 const Rules.limit",
    ],
  },
  {
    path: "cart.cjs",
    text: `#!/usr/bin/env node
// Prints a cart.

const fs = require("node:fs");
// const old = require("./old");
function Cart() {}
Cart.prototype.add = function (item) {};
exports.LIMIT = 5;
function hidden() {
  return 'require("./text")';
}
module.exports = { Cart };
describe("cart", () => {
  const local = 1;
  it("adds up", () => {});
});
`,
    purpose: "Prints a cart.",
    dependencies: ["node:fs"],
    symbols: [
      "6-6 function Cart",
      "7-7 function Cart.add",
      "8-8 const LIMIT",
      "9-11 -function hidden",
      "13-16 -test cart",
      "15-15 -test adds up",
    ],
  },
  {
    path: "Button.tsx",
    text: `import React from "react";

/** A button that can be busy. */
export const Button = ({ label }: Props) => {
  return <button>{label} isn't from "here"</button>;
};
`,
    purpose: "Button: A button that can be busy.",
    dependencies: ["react"],
    symbols: ["4-6 function Button"],
  },
  {
    path: "cart.py",
    text: `#!/usr/bin/env python3
# -*- coding: utf-8 -*-
"""
shop.cart
~~~~~~~~~

Totals of a cart.
"""
import os, shop.tax as tax
from . import (
    items,  # what is sold
)

LIMIT: int = 5
_cache = {
    "a": 1,
}
try:
    import fast
except ImportError:
    def fallback(): ...

@dataclass
class Cart(
    Base,
):
    size = 0

    def add(self, item,
            count=1):
        text = """
def phantom():
    import nothing
"""
        from .lazy import load

    async def _audit(self):
        pass
`,
    purpose: "Totals of a cart.",
    dependencies: ["os", "shop.tax", ".", "fast", ".lazy"],
    symbols: [
      "14-14 var LIMIT",
      "15-17 -var _cache",
      "21-21 function fallback",
      "23-38 class Cart",
      "29-35 method Cart.add",
      "37-38 -method Cart._audit",
    ],
  },
  {
    path: "cart.go",
    text: `// Copyright 2026 Shop. All rights reserved.

//go:build linux

// Package shop totals carts.
package shop

import (
	"fmt" // prints (a lot)
	t "example.com/shop/tax"
)

const (
	Limit = 5
	floor = 1
)

type Cart[T any] struct {
	items []T
}

func (c *Cart[T]) Add(item T) error {
	return fmt.Errorf(\`
}
func Phantom() {
\`)
}

func helper() {}
`,
    purpose: "Package shop totals carts.",
    dependencies: ["fmt", "example.com/shop/tax"],
    symbols: [
      "14-14 const Limit",
      "15-15 -const floor",
      "18-20 struct Cart",
      "22-27 method Cart.Add",
      "29-29 -function helper",
    ],
  },
  {
    path: "cart.rs",
    text: `//! Totals of a cart.
//! In cents.

use crate::tax::{self, rates::Rate};
pub use self::items::Item;
mod items;

/// A cart.
#[derive(Debug)]
pub struct Cart<T> {
    items: Vec<T>,
}

impl<T> Cart<T> {
    pub fn add(&mut self, item: T)
    where
        T: Clone,
    {
        self.items.push(item);
    }
    fn audit(&self) {}
}

impl<T> fmt::Display for Cart<T> {
    fn fmt(&self) {}
}

cfg_net! {
    pub trait Remote {
        fn send(&self);
    }
}
#[macro_export]
macro_rules! cart {
    () => {};
}
`,
    purpose: "Totals of a cart.",
    dependencies: ["crate", "crate::tax::rates", "self::items", "self"],
    symbols: [
      "6-6 -module items",
      "10-12 struct Cart",
      "14-22 impl Cart",
      "15-20 method Cart.add",
      "21-21 -method Cart.audit",
      "24-26 impl Display for Cart",
      "25-25 method Cart.fmt",
      "29-31 trait Remote",
      "30-30 method Remote.send",
      "34-36 macro cart",
    ],
  },
  {
    path: "Cart.java",
    text: `/*
 * Licensed under the Apache License.
 */
package com.shop;

import java.util.List;
import static com.shop.Tax.rate;

/**
 * Totals the {@code Item}s of a cart.
 *
 * @author Someone
 */
public final class Cart {
  public static final int LIMIT = 5;
  private int size;

  public Cart() {}

  @Override
  public String toString() {
    return "}";
  }

  private record Line(int cents) {
    int twice() { return 2; }
  }
}
`,
    purpose: "Cart: Totals the Items of a cart.",
    dependencies: ["java.util.List", "com.shop.Tax.rate"],
    symbols: [
      "14-28 class Cart",
      "15-15 const Cart.LIMIT",
      "18-18 constructor Cart.Cart",
      "20-23 method Cart.toString",
      "25-27 -record Cart.Line",
      "26-26 -method Cart.Line.twice",
    ],
  },
  {
    path: "cart.c",
    text: `/* cart.c - totals of a cart */

#ifndef CART_H
#define CART_H
#include <stdio.h>
#include "tax.h"
#define LIMIT 5

typedef struct line {
  int cents;
} line_t;
typedef int (*visitor)(line_t *);

static const char *name_of(line_t *line)
{
  return "x";
}

int total(line_t *lines, int count);
#endif
`,
    purpose: "cart.c - totals of a cart",
    dependencies: ["stdio.h", "tax.h"],
    symbols: [
      "7-7 macro LIMIT",
      "9-11 struct line",
      "9-11 type line_t",
      "12-12 type visitor",
      "14-17 -function name_of",
      "19-19 function total",
    ],
  },
  {
    path: "cart.cpp",
    text: `/// @file
/// @brief Totals of a cart.
#include "cart.hpp"

namespace shop {
template <typename T>
class Cart {
  void audit();
 public:
  Cart();
  T& add(const T& item) { return item; }
};

int Till::open(int cents) {
  return cents;
}
}
`,
    purpose: "Totals of a cart.",
    dependencies: ["cart.hpp"],
    symbols: [
      "6-12 class Cart",
      "8-8 -method Cart.audit",
      "10-10 method Cart.Cart",
      "11-11 method Cart.add",
      "14-16 method Till.open",
    ],
  },
  {
    path: "Cart.cs",
    text: `using System;
using static Shop.Tax;

namespace Shop.Orders
{
    /// <summary>
    /// Totals of a cart.
    /// </summary>
    public class Cart
    {
        public int Size { get; }

        [Obsolete]
        public void Add(Item item)
        {
            using var file = Open();
        }

        void Audit() {}
    }

    public enum Kind { Good }
}
`,
    purpose: "Cart: Totals of a cart.",
    dependencies: ["System", "Shop.Tax"],
    symbols: [
      "9-20 class Cart",
      "11-11 property Cart.Size",
      "13-17 method Cart.Add",
      "19-19 -method Cart.Audit",
      "22-22 enum Kind",
    ],
  },
  {
    path: "cart.rb",
    text: `# frozen_string_literal: true

require "json"
require_relative "tax"

module Shop
  # Totals of a cart.
  class Cart < Base
    LIMIT = 5
    attr_reader :size

    def self.empty; end

    def add(item)
      item
    end

    private

    def audit; end
  end
end
`,
    purpose: "Cart: Totals of a cart.",
    dependencies: ["json", "./tax"],
    symbols: [
      "6-22 module Shop",
      "8-21 class Shop.Cart",
      "9-9 const Shop.Cart.LIMIT",
      "10-10 property Shop.Cart.size",
      "12-12 method Shop.Cart.empty",
      "14-16 method Shop.Cart.add",
      "20-20 -method Shop.Cart.audit",
    ],
  },
  {
    path: "Cart.php",
    text: `<?php
/** Totals of a cart. */

namespace Shop\\Orders;

use Shop\\Tax\\Rate;
require_once __DIR__ . '/helpers.php';

final class Cart
{
    const LIMIT = 5;

    public function add(Item $item): void
    {
    }

    private function audit() {}
}

if (!function_exists('cart')) {
    function cart() {}
}
`,
    purpose: "Totals of a cart.",
    dependencies: ["Shop\\Tax\\Rate", "helpers.php"],
    symbols: [
      "9-18 class Cart",
      "11-11 const Cart.LIMIT",
      "13-15 method Cart.add",
      "17-17 -method Cart.audit",
      "21-21 function cart",
    ],
  },
  {
    path: "bin/deploy",
    text: `#!/usr/bin/env bash
# Ships the shop.
set -e
source "$(dirname "$0")/lib.sh"
export TARGET=live
count=1

deploy() {
  echo hi
}
function _log { :; }
`,
    purpose: "Ships the shop.",
    dependencies: ["$(dirname $0)/lib.sh"],
    symbols: ["5-5 var TARGET", "8-10 function deploy", "11-11 -function _log"],
  },
  {
    path: "guide.md",
    text: `---
title: Guide
---
# The *guide*

[![Build](https://ci.example/b.svg)](https://ci.example/shop?token=1)

How to run the shop. See [setup](./setup.md#first).

## Install

\`\`\`sh
# not a heading
\`\`\`

Upgrade
-------

# Index
`,
    purpose: "How to run the shop.",
    dependencies: ["https://ci.example", "./setup.md"],
    symbols: [
      "4-18 heading The guide",
      "10-15 heading Install",
      "16-18 heading Upgrade",
      "19-19 heading Index",
    ],
  },
  ...MORE_SAMPLES,
];
