// The page's one toast. A new one takes the place of the last.

import { useEffect, useState } from "preact/hooks";

export interface Toast {
  text: string;
  tone?: "bad";
  undo?(): void;
}

let show: (toast?: Toast) => void = () => {};

/** Without a toast, this removes the one that is shown. */
export const showToast = (toast?: Toast): void => show(toast);

export function useToast(): Toast | undefined {
  const [toast, setToast] = useState<Toast>();
  useEffect(() => {
    show = setToast;
  }, []);
  return toast;
}
