// Which fields a Starfarer build has. Every name, price and limit comes from the API.

import { h } from "../../lib/dom.js";
import { catalog, entryIn, fieldsOf } from "../../lib/reference.js";
import { titled } from "../../lib/words.js";
import { button, panel } from "../../parts/fields.js";
import {
  entryList, faults, firstLevel, listPanel, optionalNumber, optionalText, pathFor, price, stepper, tile, unboughtSkills,
} from "./rows.js";

function priorities(draft) {
  const areas = fieldsOf("/v1/starfarer/quote", "build").priorities?.items.enum ?? [];
  const order = draft.get(["priorities"]) ?? Object.keys(draft.quote?.pools ?? {}).filter((pool) => areas.includes(pool));
  const item = (area, index) => {
    const promote = () => draft.set(["priorities"], order.toSpliced(index - 1, 2, area, order[index - 1]));
    return h("li", { key: area }, titled(area), button("↑", promote, { class: "remove", off: index === 0, "aria-label": `Put ${area} earlier` }));
  };
  return h("div.lines", h("h3", "Priorities, largest pool first"), h("ol.chips", order.map(item)), faults(draft, ["priorities"]));
}

function identity(draft) {
  const sheet = draft.quote?.sheet;
  return panel("Identity",
    h("div.pairs.four",
      optionalText(draft, ["name"], "Name"),
      optionalNumber(draft, ["age"], "Age", { placeholder: sheet?.age }),
      optionalNumber(draft, ["proficiency_level"], "Proficiency", { placeholder: sheet?.proficiency_level }),
      optionalNumber(draft, ["karma_bought"], "Karma bought", { placeholder: 0 }),
    ),
    priorities(draft),
  );
}

function attributes(draft) {
  const draw = (entry) => {
    const path = pathFor(draft, "attributes", entry);
    const lines = draft.linesAt(path);
    const { attributes: finals = {}, modifiers = {} } = draft.quote?.sheet ?? {};
    const modifier = modifiers[entry.name] ?? 0;
    const level = draft.get(path) ?? lines[0]?.level ?? (finals[entry.name] && finals[entry.name] - modifier);
    return tile(entry,
      stepper(entry.name, level, draft.setter(path)),
      price(lines),
      modifier !== 0 && h("p.hint", `${finals[entry.name]} with modifiers`),
      faults(draft, path),
    );
  };
  return panel("Attributes", h("div.tiles.threes", catalog("starfarer", "attributes").map(draw)));
}

// Folded away while empty, as most are.
function specializations(draft, path, item, options) {
  const list = entryList(draft, [...path, "specializations"], { noun: `specialization of ${item.name}`, ...options });
  return h("details.nested", { open: item.specializations !== undefined }, h("summary", "Specializations"), list);
}

function skills(draft) {
  const categoriesOf = (entry) => Object.keys(entry?.categories ?? {});
  return listPanel(draft, "Skills", "skills", {
    noun: "skill",
    create(name, entry) {
      const taken = (category) => draft.get(["skills"])?.some((skill) => skill.name === name && skill.category === category);
      const category = categoriesOf(entry).find((each) => !taken(each));
      return { name, category, level: firstLevel(draft, name, category) };
    },
    fields: (path, item, entry) => [
      (categoriesOf(entry).length > 0 || item.category !== undefined) && optionalText(draft, [...path, "category"], "Category", categoriesOf(entry)),
      !entry && optionalText(draft, [...path, "limited_by"], "Limited by", catalog("starfarer", "attributes")),
      item.banked !== undefined && optionalNumber(draft, [...path, "banked"], "Banked"),
    ],
    below: (path, item, entry) =>
      specializations(draft, path, item, { entries: [...(entry?.categories[item.category] ?? []), ...(entry?.specializations ?? [])] }),
  }, unboughtSkills(draft, "category"));
}

function psionics(draft) {
  const uses = catalog("starfarer", "psionic_specializations");
  const find = (name) => entryIn("starfarer", "psionic_specializations", name);
  return listPanel(draft, "Psionics", "psionics", {
    noun: "psionic",
    below: (path, item, entry) => specializations(draft, path, item, { find, entries: uses.filter((use) => use.psionic === entry?.name) }),
  });
}

function traits(draft, field, noun) {
  return listPanel(draft, titled(field), field, {
    noun,
    create: (name) => ({ name }),
    levelled: (item, entry) => entry?.max_level > 1 || item.level > 1,
    fields: (path, item, entry) => [
      (entry?.subjects.length > 0 || item.subject !== undefined) && optionalText(draft, [...path, "subject"], "Subject", entry?.subjects),
      (!entry || item.cost !== undefined) && optionalNumber(draft, [...path, "cost"], "Own cost"),
    ],
  });
}

export const starfarerEditor = {
  blank: () => ({}),
  panels: (draft) => [
    identity(draft),
    attributes(draft),
    skills(draft),
    traits(draft, "abilities", "ability"),
    traits(draft, "perks", "perk"),
    traits(draft, "flaws", "flaw"),
    psionics(draft),
    listPanel(draft, "Templates", "templates", { noun: "template", create: (name) => name, levelled: () => false }),
  ],
};
