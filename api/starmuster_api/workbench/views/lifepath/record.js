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

function die(label, roll, thrown) {
  const outcome = thrown && (thrown.made ? "made" : "missed");
  return h("li", { class: outcome }, `${label} `, h("b", roll), thrown && [" ", h("em", outcome), ` (needed ${thrown.needed}+)`]);
}

/** Each step's dice. A throw is matched to its roll by its pointer. */
function diceByStep({ build, throws }) {
  const thrown = new Map(throws.map((each) => [each.pointer, each]));
  const token = (name) => name.replaceAll("~", "~0").replaceAll("/", "~1");
  function diceOf(field, value, pointer) {
    if (typeof value === "number") return die(spoken(field), value, thrown.get(pointer));
    if (Array.isArray(value)) return value.flatMap((each, index) => diceOf(field, each, `${pointer}/${index}`));
    if ("table" in value) return die(value.bonus ? `${value.table} +1` : value.table, value.roll);
    return Object.entries(value).map(([name, roll]) =>
      die(field === "scores" ? name : `${spoken(field)} ${name}`, roll, thrown.get(`${pointer}/${token(name)}`)));
  }
  return (build.steps ?? []).map(({ step, school, occupation, awards, ...rolls }, index) =>
    Object.entries(rolls).flatMap(([field, value]) => diceOf(field, value, `/build/steps/${index}/${field}`)));
}

const titleOf = ({ step, school, occupation }) => [titled(step), school ?? occupation].filter(Boolean).join(": ");

/** The dice of the newest step that has any. */
export function lastRolls(life) {
  const dice = diceByStep(life);
  const index = dice.findLastIndex((each) => each.length > 0);
  return index >= 0 && h("ul.dice", { "aria-label": "Last rolls" }, h("li.label", titleOf(life.build.steps[index])), dice[index]);
}

export function timeline(life, rewind) {
  const dice = diceByStep(life);
  let terms = 0;
  const item = (step, index) => {
    if (step.step === "enlist") terms = 0;
    const title = step.step === "term" ? `Term ${++terms}` : titleOf(step);
    return h("li",
      h("h3", title),
      button("Rewind", () => rewind(index), { "aria-label": `Rewind to before step ${index + 1}, ${title}` }),
      h("ul.dice", dice[index]),
      step.awards?.length > 0 && h("p.hint", `Gained ${step.awards.join(", ")}`),
    );
  };
  return panel("Steps, latest first", h("ol.timeline", { reversed: true }, life.build.steps.map(item).reverse()));
}
