// Appends events as separate commands would, opening the store each time, and prints each one once it is stored.
import { writeSync } from "node:fs";
import { EventLog, Store } from "../src/index.ts";

const [file, name, count] = process.argv.slice(2);
Store.create(file);
for (let index = 0; index < Number(count); index++) {
  const store = Store.open(file);
  new EventLog(store).append({ type: "note", message: `${name} ${index}`, branch: null, source: "log" });
  writeSync(1, `${name} ${index}\n`);
  store.close();
}
