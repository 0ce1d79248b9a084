// The life so far: its scores and skills, and each step with the dice that it showed.

import { h } from "../../lib/dom.js";
import { credits, spoken, titled } from "../../lib/words.js";
import { button, panel } from "../../parts/fields.js";
import { readouts } from "../../parts/figures.js";

export function standing(sheet) {
  const chips = [...sheet.skills.map(({ name, level }) => `${name} ${level}`), ...sheet.benefits];
  const facts = [sheet.race, `age ${sheet.age}`, sheet.careers.at(-1)?.title, sheet.cash > 0 && credits(sheet.cash), !sheet.alive && "dead"];
  return panel("So far",
    h("p.summary", h("span", facts.filter(Boolean).join(" · ")), sheet.upp && h("code.upp", sheet.upp)),
    readouts(Object.entries(sheet.attributes)),
    h("ul.chips", chips.map((text) => h("li", text))),
  );
}

const die = (label, roll) => h("li", `${label} `, h("b", roll));

function diceOf(field, value) {
  if (typeof value === "number") return die(spoken(field), value);
  if (Array.isArray(value)) return value.map((each) => diceOf(field, each));
  if ("table" in value) return die(value.bonus ? `${value.table} +1` : value.table, value.roll);
  return Object.entries(value).map(([name, roll]) => die(field === "scores" ? name : `${spoken(field)} ${name}`, roll));
}

const rollsOf = ({ step, school, occupation, awards, ...rolls }) => Object.entries(rolls).map(([field, value]) => diceOf(field, value));
const titleOf = ({ step, school, occupation }) => [titled(step), school ?? occupation].filter(Boolean).join(": ");

/** The dice of the newest step that has any. */
export function lastRolls(steps) {
  const step = steps.findLast((each) => rollsOf(each).flat(Infinity).length > 0);
  return step && h("ul.dice", { "aria-label": "Last rolls" }, h("li.label", titleOf(step)), rollsOf(step));
}

export function timeline(steps, rewind) {
  let terms = 0;
  const item = (step, index) => {
    if (step.step === "enlist") terms = 0;
    const title = step.step === "term" ? `Term ${++terms}` : titleOf(step);
    return h("li",
      h("h3", title),
      button("Rewind", () => rewind(index), { "aria-label": `Rewind to before step ${index + 1}, ${title}` }),
      h("ul.dice", rollsOf(step)),
      step.awards?.length > 0 && h("p.hint", `Gained ${step.awards.join(", ")}`),
    );
  };
  return panel("Steps, latest first", h("ol.timeline", { reversed: true }, steps.map(item).reverse()));
}
