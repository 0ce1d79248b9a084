// A logged call as a command for a POSIX shell.

import { urlOf } from "./api.js";

// A terminal would act on these, and no argument can hold a NUL.
const CONTROL = /[\x00-\x09\x0b-\x1f\x7f]/g;
// Linux refuses an argument over 128 KiB, and a character can take three bytes.
const LONGEST_ARGUMENT = 40_000;

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const octal = (character) => `\\0${character.charCodeAt(0).toString(8).padStart(3, "0")}`;

export function curlOf({ path, type, body }) {
  const command = `curl -sS ${quoted(urlOf(path))}`;
  if (body === undefined) return command;
  const posted = `${command} -H ${quoted(`Content-Type: ${type}`)}`;
  if (body.length <= LONGEST_ARGUMENT && body.search(CONTROL) < 0) {
    return `${posted} --data-raw ${quoted(body)}`;
  }
  const escaped = body.replaceAll("\\", "\\\\").replace(CONTROL, octal);
  return `printf %b ${quoted(escaped)} | ${posted} --data-binary @-`;
}
