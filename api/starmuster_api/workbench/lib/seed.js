/** Drawn here, not by the server, so that a request copied as curl gives the same answer. */
export function freshSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
}
