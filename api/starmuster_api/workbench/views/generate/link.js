// A seed and its request as an address. It all sits after the `#`, so no server logs it.

import { Problem } from "../../lib/api.js";

export function addressOf({ ruleset, request, characters }) {
  const { seed, ...rest } = request;
  const query = new URLSearchParams({ ruleset, seed, content: characters[0].content });
  if (Object.keys(rest).length) query.set("request", JSON.stringify(rest));
  return `${location.origin}${location.pathname}#generate?${query}`;
}

export function readLink(query) {
  const ruleset = query.get("ruleset");
  const damaged = new Problem("This link is damaged or cut short. Ask for it again, or press Generate.");
  if (!/^\w+$/.test(ruleset ?? "")) throw damaged;
  try {
    const request = { ...JSON.parse(query.get("request") ?? "{}"), seed: query.get("seed") };
    return { ruleset, request, content: query.get("content") };
  } catch {
    throw damaged;
  }
}
