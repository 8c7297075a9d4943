import type { JSX } from "preact";

const PATHS = {
  projects: "M3 3h6v6H3zM11 3h6v6h-6zM3 11h6v6H3zM11 11h6v6h-6z",
  brief: "M5 2.5h7l3.5 3.5v11.5H5zM8 9h5M8 12.5h5",
  timeline: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M10 6v4l2.5 2",
  conversations: "M3 4h14v9.5H9L5.5 17v-3.5H3z",
  todos: "M3.5 3.5h13v13h-13zM7 10l2 2 4-4.5",
  notes: "M10 2.5a4 4 0 1 0 0 8 4 4 0 0 0 0-8M10 10.5v7",
  search: "M9 3.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M13 13l4 4",
  dispatches: "M17 3 3 8.5l6 2.5 2.5 6zM9 11l8-8",
  automations: "M11 2.5 4.5 11H10l-1 6.5L15.5 9H10z",
  usage: "M4.5 16.5v-6M10 16.5v-13M15.5 16.5v-9",
  left: "M12 5l-5 5 5 5",
  right: "M8 5l5 5-5 5",
  up: "M5 12l5-5 5 5",
  down: "M5 8l5 5 5-5",
  check: "M4.5 10.5l3.5 3.5 7.5-8",
  edit: "M4 16l1-4 8.5-8.5 3 3L8 15z",
  remove: "M5.5 5.5l9 9M14.5 5.5l-9 9",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): JSX.Element => (
  <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
