// An error from the API, in plain words.

import { h } from "../lib/dom.js";
import { partsOf } from "../lib/patch.js";
import { capital, spoken } from "../lib/words.js";

/** `/build/skills/0/level` reads "Skills › no. 1 › level". */
export function placeOf(pointer) {
  const parts = partsOf(pointer).filter((part, index) => index > 0 || part !== "build");
  return capital(parts.map((part) => (/^\d+$/.test(part) ? `no. ${Number(part) + 1}` : spoken(part))).join(" › "));
}

export function problemBox(problem, ...actions) {
  if (!problem) return null;
  const faults = Map.groupBy(problem.errors, (error) => error.detail);
  const sentence = ([detail, errors]) => {
    const places = errors.map((error) => placeOf(error.pointer)).filter(Boolean).join(", ");
    return h("p", places && h("b", `${places}: `), detail);
  };
  return h("div.problem", { role: "alert" }, faults.size ? [...faults].map(sentence) : h("p", problem.message), actions);
}
