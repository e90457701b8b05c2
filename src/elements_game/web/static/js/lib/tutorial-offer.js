// Whether this browser still has to be offered the tutorial.

import { read, write } from "./storage.js";

const KEY = "elements.tutorial";

export function wasOffered() {
  return read(KEY).offered === true;
}

export function stopOffering() {
  write(KEY, { offered: true });
}
