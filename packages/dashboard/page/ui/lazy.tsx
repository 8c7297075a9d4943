import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Loaded, Notice } from "./common.tsx";

/** Makes a component whose code is fetched when it is first shown, which keeps the first view small. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => JSX.Element {
  let Component: ComponentType<Props> | undefined;
  return (props) => {
    const [outcome, setOutcome] = useState<"loaded" | Error>();
    useEffect(() => {
      if (Component) return setOutcome("loaded");
      load().then((found) => {
        Component = found;
        setOutcome("loaded");
      }, setOutcome);
    }, []);
    if (Component) return <Component {...props} />;
    if (outcome instanceof Error)
      return <Notice tone="bad" text={`This part did not load, so reload the page. ${outcome.message}`} />;
    return <Loaded query={{}}>{() => null}</Loaded>;
  };
}
