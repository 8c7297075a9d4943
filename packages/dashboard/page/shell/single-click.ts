// Makes a double click, or a held Enter, act once. The first press often puts another button in the same place, such
// as the next todo's Finish, so the rest are dropped wherever they land.

const isOnButton = ({ target }: Event): boolean => (target as Element).closest("button") !== null;

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

export function dropRepeatedPresses(): void {
  let beganOnButton = false;
  // `detail` counts the clicks in a row, by the system's own setting for a double click.
  const onPress = (event: MouseEvent): void => {
    if (event.detail === 1) beganOnButton = isOnButton(event);
    else if (event.detail > 1 && (beganOnButton || isOnButton(event))) drop(event);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.repeat && event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement)) drop(event);
  };
  addEventListener("mousedown", onPress, true);
  addEventListener("click", onPress, true);
  addEventListener("keydown", onKey, true);
}
