// Which view shows, and the handing of a character from one view to another.

import { focusSoon } from "./dom.js";

/**
 * By id. A view has a `title`, `heading`, `lead` and `draw()`, and may have `enter(query)`.
 * One that `accepts(character)` has an `invitation` for its button, and `take(character)`.
 */
export const views = new Map();
let current;

export const currentView = () => current;

export function followAddress() {
  const [, id, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  current = views.has(id) ? id : views.keys().next().value;
  document.title = `${views.get(current).title} · Starmuster`;
  views.get(current).enter?.(new URLSearchParams(query));
}

export function handTo(id, character) {
  views.get(id).take(character);
  history.pushState(null, "", `#${id}`);
  followAddress();
  scrollTo(0, 0);
  focusSoon("title");
}
