// The form for a record. The tab's history keeps its text, for a reload and for Back.

import { Refusal } from "../../api/client.js";
import { excuse } from "../../coach/requests.js";
import { saveRecord } from "../../coach/saving.js";
import { barePage, history } from "../../lib/address.js";
import { find } from "../../lib/dom.js";
import { t } from "../../lib/texts.js";

// Browsers limit how often the history may be written.
const PAUSE_MS = 400;
// As on the server. A video that was picked by mistake is neither read nor sent.
const LARGEST_RECORD = 1_000_000;

const form = find("#upload");
/** @type {HTMLInputElement} */
const file = find("[type=file]", form);
/** @type {HTMLTextAreaElement} */
const area = find("textarea", form);
let timer = 0;

/** @param {unknown} error null for none */
function showRefusal(error) {
  find(".refusal").textContent = error ? excuse(error) : "";
  find("#by-tapping").hidden = !(error instanceof Refusal && /^(record|error)\./.test(error.key));
}

function keep() {
  clearTimeout(timer);
  if (form.hidden || area.value === (history.state?.text ?? "")) return;
  history.replaceState({ text: area.value }, "", barePage());
}

/**
 * Put another text into the form. Back leads to the one that it replaces.
 * @param {string} text
 */
function replace(text) {
  keep();
  if (area.value.trim() && area.value !== text) history.pushState(null, "");
  area.value = text;
  showRefusal(null);
  keep();
}

/** @param {string} text */
export function showForm(text) {
  area.value = text;
  showRefusal(null);
  find(".review").hidden = true;
  form.hidden = false;
}

/**
 * Say why a record was refused, and select the line that is meant.
 * @param {unknown} error
 */
export function refuse(error) {
  form.hidden = false;
  showRefusal(error);
  if (error instanceof Refusal && error.key === "record.at_line") {
    const number = Number(error.message.match(/\d+/));
    const lines = area.value.split("\n", number);
    const end = lines.join("\n").length;
    area.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    area.focus();
    area.scrollTop = (area.scrollHeight * (number - 3)) / area.value.split("\n").length;
  }
  for (const part of ["#by-tapping", ".refusal"]) find(part).scrollIntoView({ block: "nearest" });
}

/** @param {Blob} content */
function checkSize(content) {
  if (content.size > LARGEST_RECORD) throw new Refusal(413, { key: "record.too_large" });
  return content;
}

/**
 * A file's text for editing. The server reads the bytes themselves.
 * @param {Blob} content
 */
async function textOf(content) {
  const isMedia = /^(image|video|audio)\//.test(content.type);
  const text = isMedia ? "" : decode(new Uint8Array(await checkSize(content).arrayBuffer()));
  // No editor writes the control characters below the tab, and every binary format has some.
  if (isMedia || [...text].some((letter) => letter > "\0" && letter < "\t"))
    throw new Refusal(415, { key: "record.not_text" });
  return text;
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || bytes[1] === 0)
    return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** @param {(content: Blob, text: string) => Promise<void>} review */
export function onRecord(review) {
  const hand = async (/** @type {() => Promise<Blob> | Blob} */ content) => {
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    try {
      keep();
      await review(checkSize(await content()), area.value);
    } catch (error) {
      refuse(error);
    }
    form.ariaBusy = "false";
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    hand(() => new Blob([area.value]));
  });
  file.addEventListener("change", async () => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    await hand(async () => {
      replace(await textOf(chosen));
      return chosen;
    });
    file.value = "";
  });
}

area.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(keep, PAUSE_MS);
});
area.addEventListener("change", keep);
addEventListener("beforeunload", keep);
find("#save-text").addEventListener("click", () => area.reportValidity() && saveRecord(area.value));
find("#example").addEventListener("click", () => {
  replace(t("study.record_example"));
  area.scrollIntoView({ block: "center" });
});
