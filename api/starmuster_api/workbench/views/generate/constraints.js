// Form fields drawn from the schema of the generate route, so a new constraint needs no code here.

import { h } from "../../lib/dom.js";
import { catalog, fieldsOf, rulesetInfo } from "../../lib/reference.js";
import { spoken, titled } from "../../lib/words.js";
import { adder, checkField, numberField, removeButton, selectField, textField } from "../../parts/fields.js";

const ELSEWHERE = ["seed", "role", "race", "base", "options"];

// A field's names come from the catalog that it is called after.
function choicesFor(ruleset, field) {
  const noun = field.split("_").pop();
  const kind = rulesetInfo(ruleset)?.catalogs.find((each) => each === noun || each === `${noun}s`);
  return kind ? catalog(ruleset, kind) : [];
}

const singular = (field) => spoken(field.split("_").pop()).replace(/s$/, "");
const group = (field, ...children) => h("fieldset.wide", { key: field, tabindex: -1 }, h("legend", titled(field)), children);

function nameList(ruleset, field, names = [], set) {
  const chip = (name, index) => h("li", name, removeButton(name, () => set(names.length > 1 ? names.toSpliced(index, 1) : undefined)));
  return group(field,
    h("ul.chips", names.map(chip)),
    adder(`${ruleset}-${field}`, singular(field), choicesFor(ruleset, field), (name) => set([...names, name])),
  );
}

// A number left empty stays as a row, and is left out of the request when it becomes JSON.
function levels(ruleset, field, values = {}, set) {
  const without = (name) => Object.fromEntries(Object.entries(values).filter(([each]) => each !== name));
  const row = (name) => h("div.level", { key: name },
    numberField(name, values[name], (level) => set({ ...values, [name]: level }), { min: 0 }),
    removeButton(name, () => set(Object.keys(values).length > 1 ? without(name) : undefined)),
  );
  return group(field,
    Object.keys(values).map(row),
    adder(`${ruleset}-${field}`, singular(field), choicesFor(ruleset, field), (name) => set({ [name]: 1, ...values })),
  );
}

function control(ruleset, field, schema, value, set) {
  const { type, items } = schema.anyOf?.[0] ?? schema;
  const hints = { title: schema.description, placeholder: schema.default ?? "any" };
  if (schema.enum) return selectField(titled(field), value, set, schema.enum, `Default (${schema.default})`);
  if (type === "boolean") return checkField(schema.description, value ?? schema.default, (on) => set(on === schema.default ? undefined : on));
  if (type === "integer") return numberField(titled(field), value, set, { min: schema.minimum, ...hints });
  if (type === "string") return textField(titled(field), value, set, { list: `choices-${field}`, choices: choicesFor(ruleset, field), ...hints });
  if (type === "object") return levels(ruleset, field, value, set);
  return items?.type === "string" && nameList(ruleset, field, value, set);
}

function controls(ruleset, fields, values, set) {
  const draw = ([field, schema]) => control(ruleset, field, schema, values[field], (value) => set(field, value));
  const isList = ([, schema]) => ["object", "array"].includes(schema.type);
  return h("div.pairs", fields.toSorted((a, b) => isList(a) - isList(b)).map(draw));
}

export function constraintFields(ruleset, request, set) {
  const fields = Object.entries(fieldsOf(`/v1/${ruleset}/generate`)).filter(([field]) => !ELSEWHERE.includes(field));
  return controls(ruleset, fields, request, set);
}

export function houseRuleFields(ruleset, options, set) {
  return controls(ruleset, Object.entries(fieldsOf(`/v1/${ruleset}/generate`, "options")), options, set);
}
