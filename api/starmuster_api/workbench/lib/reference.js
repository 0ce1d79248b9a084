// What the API says about its rulesets. Each look-up answers at once with what has arrived,
// and the page is redrawn when the rest does.

import { ask } from "./api.js";
import { Latest } from "./latest.js";
import { nameKey } from "./words.js";

const resources = new Map();

function resource(path) {
  if (!resources.has(path)) {
    const entry = { work: new Latest() };
    resources.set(path, entry);
    entry.work.run(() => ask(path), (value) => (entry.value = value));
  }
  return resources.get(path).value;
}

export function referenceProblem() {
  return [...resources.values()].find(({ work }) => work.problem)?.work.problem;
}

export function retryReference() {
  for (const [path, { work }] of resources) if (work.problem) resources.delete(path);
}

export const rulesets = () => resource("/v1/rulesets")?.items ?? [];
export const rulesetInfo = (id) => rulesets().find((each) => each.id === id);
export const catalog = (ruleset, kind) => resource(`/v1/${ruleset}/catalog/${kind}`)?.items ?? [];
export const namesIn = (ruleset, kind) => catalog(ruleset, kind).map((entry) => entry.name);

export function isCalled(entry, name) {
  return [entry.name, ...entry.aliases].some((each) => nameKey(each) === nameKey(name));
}

export function entryIn(ruleset, kind, name) {
  return catalog(ruleset, kind).find((entry) => isCalled(entry, name ?? ""));
}

export function ruleOf(ruleset, id) {
  return resource(`/v1/${ruleset}/rules`)?.items.find((rule) => rule.name === id);
}

function resolved(schema) {
  const name = schema?.$ref?.split("/").pop();
  return name ? resource("/openapi.json").components.schemas[name] : schema;
}

/** The schema of each field that a route takes, or that lies at a path within its body. */
export function fieldsOf(path, ...within) {
  const body = resource("/openapi.json")?.paths[path].post.requestBody.content["application/json"];
  let schema = resolved(body?.schema);
  for (const name of within) schema = resolved(schema?.properties[name]);
  return schema?.properties ?? {};
}
