import { render } from "preact";
import { signIn } from "./data/api.ts";
import { App } from "./shell/app.tsx";
import { applyTheme } from "./shell/theme.tsx";

applyTheme();
// The address of a server that was started anew may be pasted into a tab that is open.
addEventListener("hashchange", () => location.hash.includes("token=") && location.reload());
await signIn();
render(<App />, document.body);
