// Every occupation on one measure, and one occupation in depth.

import { h } from "../../lib/dom.js";
import { counted, credits, percent, titled } from "../../lib/words.js";
import { button, panel } from "../../parts/fields.js";
import { bar, oddsList, readouts } from "../../parts/figures.js";
import { originTag } from "../../parts/findings.js";

const PLOT = { left: 38, right: 348, top: 10, bottom: 170 };

/** A measure is a chance in `odds`, or else an amount to expect. */
function reading(career, measure) {
  if (measure in career.odds) return { ...career.odds[measure], text: percent(career.odds[measure]) };
  const { value, exact } = career[measure];
  return { value, exact, text: measure === "cash" ? credits(value) : value.toFixed(1) };
}

export function ranking({ careers, rank_by: ranked }, measures, chosen, choose) {
  const columns = [ranked, ...measures.filter((each) => each !== ranked)];
  const top = (measure) => (measure in careers[0].odds ? 1 : Math.max(1, ...careers.map((each) => each[measure].value)));
  const cell = (career, measure) => {
    const { value, exact, text } = reading(career, measure);
    return h("td", { class: measure === ranked ? "ranked" : "other", title: `Exactly ${exact}` }, h("div", bar(value / top(measure)), h("b", text)));
  };
  const row = (career) => h("tr", { key: career.occupation, class: career === chosen && "chosen" },
    h("th", { scope: "row" }, button(career.occupation, () => choose(career.occupation), { "aria-pressed": career === chosen })),
    columns.map((measure) => cell(career, measure)),
  );
  const heading = (measure) => h("th", { scope: "col", class: measure === ranked ? "ranked" : "other" }, titled(measure));
  return h("table.ranking", { "aria-label": `Occupations ranked by ${ranked}` },
    h("thead", h("tr", h("th", { scope: "col" }, "Occupation"), columns.map(heading))),
    h("tbody", careers.map(row)),
  );
}

function attrition(careers, chosen) {
  const chances = chosen.odds.by_term;
  const x = (term) => PLOT.left + ((PLOT.right - PLOT.left) * term) / chances.length;
  const y = (share) => PLOT.bottom - (PLOT.bottom - PLOT.top) * share;
  const points = ({ odds }) => [1, ...odds.by_term.map((each) => each.value)].map((share, term) => `${x(term)},${y(share)}`).join(" ");
  const told = chances.map((chance, index) => `${counted(index + 1, "term")} ${percent(chance)}`).join(", ");
  return h("svg.plot", { viewBox: "0 0 360 194", role: "img", "aria-label": `Chance of completing, as ${chosen.occupation}: ${told}` },
    [0, 0.25, 0.5, 0.75, 1].map((share) => [
      h("line", { x1: PLOT.left, x2: PLOT.right, y1: y(share), y2: y(share) }),
      h("text", { x: PLOT.left - 6, y: y(share) + 3, "text-anchor": "end" }, `${share * 100}%`),
    ]),
    careers.map((career) => h("polyline", { points: points(career) })),
    h("polygon", { points: `${points(chosen)} ${PLOT.right},${PLOT.bottom} ${PLOT.left},${PLOT.bottom}` }),
    h("polyline.chosen", { points: points(chosen) }),
    chances.map(({ value }, index) => [
      h("circle", { cx: x(index + 1), cy: y(value), r: 3.5 }),
      h("text", { x: x(index + 1), y: PLOT.bottom + 16, "text-anchor": "middle" }, index + 1),
    ]),
  );
}

export function prospects({ careers, schools }, career) {
  const { odds, occupation, obstacles } = career;
  const chances = Object.entries(odds).filter(([name, chance]) => chance.exact && (name !== "graduation" || schools.length));
  const ranks = odds.ranks.filter((rank) => rank.exact !== "0").map((rank) => [rank.title ?? `${rank.officer ? "Officer" : "Rank"} ${rank.rank}`, rank]);
  return panel(`${occupation} in depth`,
    obstacles.map((text) => h("p.problem", text)),
    h("div.thirds",
      h("div", h("h3", "Chance to complete each term"), attrition(careers, career), h("p.hint", "Faint lines are the other occupations.")),
      h("div", h("h3", "Odds ", originTag(career.origin)), oddsList(chances)),
      h("div", h("h3", "Final rank, if completed"), oddsList(ranks)),
    ),
    readouts([
      ["Years", career.years], ["Age at the end", career.age], ["Expected awards", reading(career, "awards").text],
      ["Expected cash", reading(career, "cash").text], ["Pension a year", credits(career.pension)],
    ]),
  );
}
