import { render } from "preact";
import { signIn } from "./data/api.ts";
import { App } from "./shell/app.tsx";
import { dropRepeatedPresses } from "./shell/single-click.ts";
import { applyTheme } from "./ui/theme.tsx";

applyTheme();
dropRepeatedPresses();
// Reload to sign in again when the URL of a restarted server is pasted into an open tab.
addEventListener("hashchange", () => location.hash.includes("token=") && location.reload());
await signIn();
render(<App />, document.body);
