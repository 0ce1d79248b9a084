// Small displays of numbers.

import { h } from "../lib/dom.js";
import { percent, titled } from "../lib/words.js";

export const bar = (share) => h("span.bar", { style: `--share: ${Math.max(0, Math.min(1, share))}`, "aria-hidden": true });

/** Takes `[label, value]` pairs. */
export function readouts(pairs) {
  return h("dl.readouts", pairs.map(([label, value]) => h("div", h("dt", label), h("dd", value))));
}

/** Takes `[name, {exact, value}]` pairs. Made of spans, so that it can stand in a button. */
export function oddsList(pairs) {
  const row = ([name, chance]) =>
    h("span", { title: `Exactly ${chance.exact}` }, h("span", titled(name)), " ", bar(chance.value), h("b", percent(chance)), " ");
  return h("span.odds", pairs.map(row));
}
