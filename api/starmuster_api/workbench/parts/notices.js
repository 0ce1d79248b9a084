// Short messages: every one is read out, and a `toast` is also shown.

import { h, redraw } from "../lib/dom.js";

const SHOWN_FOR_MS = 6000;
let notice = { count: 0, text: "" };

export function announce(text, shown = false) {
  const mine = (notice = { count: notice.count + 1, text, shown });
  if (shown) setTimeout(() => ((mine.shown = false), redraw()), SHOWN_FOR_MS);
  redraw();
}

export const toast = (text) => announce(text, true);

export function notices() {
  const { count, text, shown } = notice;
  return h("div", { id: "notices", role: "status" }, h("p", { key: count, class: shown ? "toast" : "unseen" }, text));
}
