// The short names above the cross-table's columns.

/** @param {string} name */
function characters(name) {
  const seen = name.replace(/[\s()\p{Cf}\u3164]/gu, (sign) => (sign === "\u200d" ? sign : ""));
  return [...new Intl.Segmenter().segment(seen)].map(({ segment }) => segment);
}

/** @param {string} text */
function look(text) {
  return text.replace(/\p{Cf}/gu, "").toLowerCase();
}

/**
 * A name's first characters. Where names share them, the last gives way to one that differs.
 * @param {string[]} names
 * @param {number} length
 * @returns {Map<string, string>} by name, and whatever their order
 */
export function headings(names, length) {
  const all = names.toSorted().map(characters);
  const plain = all.map((each) => each.slice(0, length).join(""));
  const taken = new Set(plain.map(look));
  const shorts = all.map((own, at) => {
    const rivals = all.filter((_, other) => other !== at && look(plain[other]) === look(plain[at]));
    if (!rivals.length) return plain[at];
    const first = plain.findIndex((each) => look(each) === look(plain[at])) === at;
    if (first && own.length <= length) return plain[at];
    const telling = own.filter(
      (sign, place) => place >= length && !rivals.some((rival) => rival[place] === sign),
    );
    const start = own.slice(0, length - 1).join("");
    const numbers = names.map((_, index) => `${index + 1}`);
    const choices = [...telling, ...own.slice(length), ...numbers].map((last) => start + last);
    const free = choices.find((each) => !taken.has(look(each))) ?? plain[at];
    taken.add(look(free));
    return free;
  });
  return new Map(names.toSorted().map((name, at) => [name, shorts[at]]));
}
