// Which fields a Frontiers build has. Every name, price and limit comes from the API.

import { h } from "../../lib/dom.js";
import { catalog, entryIn, namesIn } from "../../lib/reference.js";
import { titled } from "../../lib/words.js";
import { numberField, panel, selectField } from "../../parts/fields.js";
import {
  faults, firstLevel, listPanel, optionalNumber, optionalText, pathFor, stepper, tile, unboughtSkills,
} from "./rows.js";

function identity(draft) {
  const sheet = draft.quote?.sheet;
  return panel("Identity",
    h("div.pairs.four",
      optionalText(draft, ["name"], "Name"),
      selectField("Race", draft.get(["race"]) ?? sheet?.race, draft.setter(["race"]), namesIn("frontiers", "races")),
      optionalNumber(draft, ["age"], "Age", { placeholder: sheet?.age }),
      optionalNumber(draft, ["earned_xp"], "Earned XP", { placeholder: 0 }),
    ),
  );
}

function raises(draft, entry, final) {
  const paths = ["bp", "xp"].map((pool) => [pool.toUpperCase(), pathFor(draft, `${pool}_raises`, entry)]);
  const field = ([pool, path]) =>
    numberField(`+${pool}`, draft.get(path), draft.setter(path), { min: 0, placeholder: 0, "aria-label": `${pool} on ${entry.name}` });
  return [
    h("div.pairs", paths.map(field)),
    h("p.price", h("small", "final "), h("b", final)),
    paths.map(([, path]) => faults(draft, path)),
  ];
}

function attributes(draft) {
  const sheet = draft.quote?.sheet;
  const score = (entry) => {
    const path = pathFor(draft, "attributes", entry);
    const final = sheet?.attributes[entry.name];
    return tile(entry, stepper(entry.name, draft.get(path) ?? final, draft.setter(path)), raises(draft, entry, final), faults(draft, path));
  };
  const ability = ({ name, score: final }) => {
    const entry = final !== undefined && entryIn("frontiers", "racial_abilities", name);
    return entry && tile(entry, raises(draft, entry, final));
  };
  return panel("Attributes", h("div.tiles", catalog("frontiers", "attributes").map(score), sheet?.racial_abilities.map(ability)));
}

function skills(draft) {
  return listPanel(draft, "Skills", "skills", {
    noun: "skill",
    create: (name) => ({ name, level: firstLevel(draft, name) }),
    fields: (path, item, entry) => [
      (entry?.per || item.subject !== undefined) && optionalText(draft, [...path, "subject"], titled(entry?.per ?? "subject")),
      optionalNumber(draft, [...path, "bp_levels"], "Levels paid by BP", { placeholder: 0 }),
    ],
  }, unboughtSkills(draft, "subject"));
}

function qualities(draft, field, noun) {
  const frequenciesOf = (entry) => Object.keys(entry?.frequencies ?? {});
  return listPanel(draft, titled(field), field, {
    noun,
    create: (name, entry) => ({ name, subject: entry?.subject ? entry.examples[0] : undefined }),
    levelled: (item, entry) => entry?.points.length > 1 || item.level > 1,
    fields: (path, item, entry) => [
      (entry?.subject || item.subject !== undefined) && optionalText(draft, [...path, "subject"], "Subject", entry?.examples),
      frequenciesOf(entry).length > 0 && selectField("Frequency", item.frequency, draft.setter([...path, "frequency"]), frequenciesOf(entry), "Default"),
      (!entry?.points.length || item.cost !== undefined) && optionalNumber(draft, [...path, "cost"], "Own cost", { step: 0.5 }),
    ],
  });
}

export const frontiersEditor = {
  // Scores are rolled, not bought, so a blank character keeps them.
  blank: ({ race, attributes: scores }) => ({ race, attributes: scores }),
  panels: (draft) => [
    identity(draft),
    attributes(draft),
    listPanel(draft, "Primary Skill Areas", "psas", { noun: "PSA", create: (name) => name, levelled: () => false }),
    listPanel(draft, "Suites", "suites", { noun: "suite" }),
    skills(draft),
    qualities(draft, "advantages", "advantage"),
    qualities(draft, "disadvantages", "disadvantage"),
  ],
};
