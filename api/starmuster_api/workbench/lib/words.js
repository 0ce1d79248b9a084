// The API's identifiers and figures, as people read them.

const WORDS = new Map(Object.entries({ bp: "BP", xp: "XP", psas: "PSAs", reenlistment: "re-enlistment" }));

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const spoken = (id) => id.split("_").map((word) => WORDS.get(word) ?? word).join(" ");
export const titled = (id) => capital(spoken(id));
export const counted = (number, noun, plural = `${noun}s`) => `${number} ${number === 1 ? noun : plural}`;
export const credits = (amount) => `Cr${Math.round(amount).toLocaleString("en")}`;
export const nameKey = (name) => name.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Only a certainty reads 100%, and only an impossibility 0%. */
export function percent({ exact, value }) {
  const whole = Math.round(value * 100);
  if (whole === 100 && exact !== "1") return ">99%";
  return whole === 0 && exact !== "0" ? "<1%" : `${whole}%`;
}
