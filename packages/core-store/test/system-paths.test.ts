import { expect, test } from "vitest";
import { pathRules } from "../src/system/paths.ts";

const [windows, linux] = [pathRules("win32"), pathRules("linux")];
const SHOP = "C:\\Users\\Ann Lee\\shop";

const SPELLINGS = [
  SHOP,
  "c:\\Users\\Ann Lee\\shop\\",
  "C:/Users/Ann Lee/shop",
  "/c:/Users/Ann Lee/shop",
  "\\c:\\Users\\Ann Lee\\shop",
  "/c/Users/Ann Lee/shop",
  "/cygdrive/c/Users/Ann Lee/shop",
  "/mnt/c/Users/Ann Lee/shop",
  "file:///c%3A/Users/Ann%20Lee/shop",
  "file:///C:/Users/Ann%20Lee/shop/",
  "\\\\?\\C:\\Users\\Ann Lee\\shop",
  "//?/c:/Users/Ann Lee/shop",
  "C:\\Users\\Ann Lee/src/..\\shop",
];

test.each(SPELLINGS)("Windows reads %s", (spelling) => {
  expect(windows.nativePath(spelling)).toBe(SHOP);
  expect(windows.isSamePath(spelling, SHOP.toUpperCase())).toBe(true);
  expect(windows.pathWithin(spelling, "c:\\users\\ann lee\\SHOP\\src\\Cart.js")).toBe("src/Cart.js");
  expect(windows.isWithin(spelling, `${SHOP}-old\\a.js`)).toBe(false);
  expect(windows.isWithin(spelling, "D:\\Users\\Ann Lee\\shop")).toBe(false);
});

test.each(["\\\\nas\\code\\shop", "//nas/code/shop/", "\\\\?\\UNC\\nas\\code\\shop", "file://nas/code/shop"])(
  "Windows reads the share %s",
  (spelling) => {
    expect(windows.nativePath(spelling)).toBe("\\\\nas\\code\\shop");
    expect(windows.pathWithin("\\\\NAS\\code", spelling)).toBe("shop");
  },
);

test("the top of a disk holds what is on it", () => {
  expect(windows.nativePath("/c")).toBe("C:\\");
  expect(windows.pathWithin("c:\\", SHOP)).toBe("Users/Ann Lee/shop");
  expect(linux.pathWithin("/", "/srv/shop")).toBe("srv/shop");
  expect(linux.isWithin("/srv/shop", "/")).toBe(false);
});

test.each([
  "",
  "src\\a.js",
  "./a",
  "c:a",
  "/tmp/a",
  "~/a",
  "https://example.com/c/a",
  "file:///%zz",
  "\\\\.\\pipe",
])("what is no absolute path stays as it is: %s", (text) => {
  expect(windows.nativePath(text)).toBe(text);
  expect(linux.nativePath(text)).toBe(text);
});

test("on Linux, /c is a folder, a backslash is part of a name, and case counts", () => {
  for (const path of ["/c/Users/ann", "/c:/Users", "/srv/a\\b", "C:\\Users"])
    expect(linux.nativePath(path)).toBe(path);
  expect(linux.nativePath("file:///srv/my%20shop")).toBe("/srv/my shop");
  expect(linux.pathWithin("/srv", "/srv/a\\b")).toBe("a\\b");
  expect(linux.isWithin("/srv/a", "/srv/a\\b")).toBe(false);
  expect(linux.isSamePath("/srv/no-such-shop", "/srv/No-Such-Shop")).toBe(false);
  expect([linux, windows].map((it) => it.coversPath("src", "SRC/a.js"))).toEqual([false, true]);
});
