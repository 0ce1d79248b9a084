import { toast } from "./notices.js";

export async function copy(text, what) {
  // A page served over plain HTTP from another machine has no `navigator.clipboard`.
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  toast(copied || copyByCommand(text) ? `Copied ${what}.` : "The browser would not copy it.");
}

function copyByCommand(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const done = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return done;
}
