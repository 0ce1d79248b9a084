// Generates a Vrusk medic, and lists what each of their traits cost.
import createClient from "openapi-fetch";
import type { paths } from "./schema.js";

const baseUrl = process.argv[2] ?? "http://127.0.0.1:8000";
const api = createClient<paths, "application/json" | "application/problem+json">({ baseUrl });

const made = await api.POST("/v1/frontiers/generate", {
  body: { seed: "k3x9", race: "Vrusk", role: "medic" },
});
if (made.error) throw new Error(made.error.detail);
const npc = made.data;
console.log(`${npc.sheet.name}, a ${npc.sheet.race} ${npc.sheet.role}`);

const quote = await api.POST("/v1/frontiers/quote", { body: npc });
if (quote.error) throw new Error(quote.error.detail);
console.log(`Verdict: ${quote.data.verdict}`);
for (const line of quote.data.lines) {
  console.log(`${line.label}: ${line.cost} ${line.pool}, next level ${line.next_cost ?? "none"}`);
}
