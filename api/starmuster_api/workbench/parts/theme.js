// Light or dark: the system's choice until the user makes one.

import { h, redraw } from "../lib/dom.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

function followSystem() {
  root.dataset.theme = systemIsDark.matches ? "dark" : "light";
}

followSystem();
systemIsDark.addEventListener("change", () => {
  followSystem();
  redraw();
});

export function themeButton() {
  const other = root.dataset.theme === "dark" ? "light" : "dark";
  const label = `Use the ${other} theme`;
  const onclick = () => (root.dataset.theme = other);
  return h("button.theme", { type: "button", "aria-label": label, title: label, onclick });
}
