// What is wrong with the layout of the page as it stands: a list of sentences, or an empty one.
() => {
  const CONTROLS = "a[href], button, input, select, textarea, summary";
  const TABLE = ".plate, .hand, .lot, .limit, .pile, .gauge, .counter, .voice, .table .actions";
  const root = document.documentElement;
  const faults = [];
  const name = (element) => element.outerHTML.replace(/\s+/g, " ").slice(0, 110);
  const fault = (element, what) => faults.push(`${name(element)} ${what}`);
  const spills = (element) => element.scrollWidth > element.clientWidth + 1;
  const offScreen = ({ left, right }) => left < -1 || right > root.clientWidth + 1;

  if (spills(root)) faults.push(`the page is ${root.scrollWidth} px wide`);

  const layers = [...document.querySelectorAll(":popover-open:not(#toast)")];
  layers.push(...document.querySelectorAll("dialog[open]"));
  const top = layers.findLast((layer) => layer.contains(document.activeElement)) ?? layers.at(-1);
  for (const layer of layers) {
    const box = layer.getBoundingClientRect();
    if (offScreen(box) || box.top < -1 || box.bottom > innerHeight + 1)
      fault(layer, "is off screen");
    const { overflowX, maxHeight } = getComputedStyle(layer);
    if (overflowX !== "hidden" && spills(layer)) fault(layer, "scrolls sideways");
    for (const part of layer.querySelectorAll(":not(.spoken, svg *)")) {
      if (part.getBoundingClientRect().right > box.right + 1) fault(part, "is cut off");
    }
    if (!layer.matches("dialog")) continue;
    // With no height of its own, a dialog scrolls through just what its content needs.
    layer.style.cssText = "height: 0; min-height: 0; overflow: hidden";
    const needed = layer.scrollHeight;
    layer.style.cssText = "";
    const room = Number.parseFloat(maxHeight);
    if (box.height > needed + 24)
      fault(layer, `is taller than its content: ${box.height}, ${needed}`);
    if (box.height < Math.min(needed, room) - 2) fault(layer, "is shorter than its content");
  }

  /** The part of an element that its ancestors let show, and whether one of them scrolls. */
  function place(element) {
    let { left, right, top, bottom } = element.getBoundingClientRect();
    let [scrolls, floats] = [false, false];
    for (let outer = element; outer !== document.body; outer = outer.parentElement) {
      const { overflowX, overflowY, position } = getComputedStyle(outer);
      if (outer !== element) {
        const box = outer.getBoundingClientRect();
        if (overflowX !== "visible")
          [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
        if (overflowY !== "visible")
          [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
        scrolls ||= /auto|scroll/.test(overflowX + overflowY);
      }
      floats ||= position === "sticky";
      if (position === "fixed") break;
    }
    return { element, left, right, top, bottom, scrolls, floats };
  }

  for (const selector of [CONTROLS, TABLE]) {
    const places = [...(top ?? document).querySelectorAll(selector)]
      .filter((element) => element.checkVisibility({ visibilityProperty: true }))
      // A link in a sentence may wrap, and then its box says nothing.
      .filter(
        (element) => !element.closest("[inert], .spoken") && element.getClientRects().length === 1,
      )
      .map(place);
    for (const [index, one] of places.entries()) {
      const { element } = one;
      const box = element.getBoundingClientRect();
      const below = box.top + scrollY < -1 || box.bottom + scrollY > root.scrollHeight + 1;
      if (!one.scrolls && (offScreen(box) || below)) fault(element, "is off screen");
      if (selector === CONTROLS) {
        const shown = Math.min(one.right - one.left, one.bottom - one.top);
        if (!one.scrolls && shown < 4) fault(element, "cannot be seen");
        if (element.matches(".button") && spills(element))
          fault(element, "is too narrow for its text");
      }
      for (const other of places.slice(0, index)) {
        const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
        const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
        // What sticks is meant to lie over what scrolls.
        const meant = one.floats !== other.floats || other.element.contains(element);
        if (Math.min(across, down) > 2 && !meant) fault(element, `overlaps ${name(other.element)}`);
      }
    }
  }
  return faults;
}
