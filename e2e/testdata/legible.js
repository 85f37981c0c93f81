// Finds text that is clipped or that overlaps other text, in the page and on its canvases.
// It runs before the page's own scripts, and defines findIllegible().
(() => {
  /** Boxes may touch by so many CSS pixels. */
  const slack = 1.5;
  const written = new WeakMap();
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;

  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    written.set(this.canvas, []);
    clearRect.apply(this, box);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, room) {
    const ink = this.measureText(text);
    const narrowed = Math.max(0, Math.min(1, (room ?? ink.width) / ink.width));
    const corners = [
      { x: x - narrowed * ink.actualBoundingBoxLeft, y: y - ink.actualBoundingBoxAscent },
      { x: x + narrowed * ink.actualBoundingBoxRight, y: y + ink.actualBoundingBoxDescent },
    ].map((corner) => this.getTransform().transformPoint(corner));
    written.set(this.canvas, [...(written.get(this.canvas) ?? []), { text, corners }]);
    fillText.call(this, text, x, y, room);
  };

  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest(".visually-hidden, .katex-mathml, select, textarea, noscript") &&
    getComputedStyle(element).clipPath === "none";

  function* wordsOfPage() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (walker.nextNode()) {
      const { data, parentElement: owner } = walker.currentNode;
      if (!data.replace(/[\s\u200b]/g, "") || !isShown(owner)) continue;
      range.selectNode(walker.currentNode);
      // A line's box is taller than its letters.
      for (const { left, right, top, bottom, height } of range.getClientRects())
        yield { text: data.replace(/\s+/g, " ").slice(0, 40), owner, left, right, top: top + 0.25 * height, bottom: bottom - 0.25 * height };
    }
  }

  function* wordsOfCanvases() {
    for (const owner of [...document.querySelectorAll("canvas")].filter(isShown)) {
      const box = owner.getBoundingClientRect();
      for (const { text, corners } of written.get(owner) ?? []) {
        const xs = corners.map(({ x }) => box.left + (x * box.width) / owner.width);
        const ys = corners.map(({ y }) => box.top + (y * box.height) / owner.height);
        const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
        if (text.trim()) yield { text, owner, left, right, top, bottom };
      }
    }
  }

  /** What cuts a word off for good, if anything does. The word shrinks to its part that is in sight. */
  function clip(word) {
    // A key that is too long has a button that unfolds it. KaTeX clips its own parts on purpose.
    const unfolds = word.owner.closest("#legend")?.querySelector("[data-action=whole-key]:not([hidden])");
    let scrolls = false;
    for (let frame = word.owner.closest(".katex") ?? word.owner; frame !== document.body; frame = frame.parentElement) {
      const { display, overflowX, overflowY } = getComputedStyle(frame);
      if (display === "contents") continue;
      if (overflowX === "visible" && overflowY === "visible" && frame.tagName !== "CANVAS") continue;
      const box = frame.getBoundingClientRect();
      scrolls ||= overflowY === "auto";
      // A card shows as many whole lines of readings as it has room for. The table has them all.
      const leftOut = frame.matches(".readout") && word.top >= box.bottom;
      const across = word.left < box.left - slack || word.right > box.right + slack;
      const down = word.top < box.top - slack || word.bottom > box.bottom + slack;
      if ((across || (down && !scrolls)) && !unfolds && !leftOut) return frame;
      Object.assign(word, { top: Math.max(word.top, box.top), bottom: Math.min(word.bottom, box.bottom) });
      if (across) word.right = Math.min(word.right, box.right);
    }
    return word.left < -slack || word.right > document.documentElement.clientWidth + slack ? document.body : null;
  }

  /** A menu's text cannot be measured where it stands, so a copy of it is laid out in the same room. */
  function menuIsCut(select) {
    const style = getComputedStyle(select);
    const copy = document.body.appendChild(document.createElement("div"));
    copy.textContent = select.selectedOptions[0]?.text;
    const width = select.clientWidth - Number.parseFloat(style.paddingLeft) - Number.parseFloat(style.paddingRight);
    Object.assign(copy.style, { position: "fixed", width: `${width + slack}px`, font: style.font });
    Object.assign(copy.style, { whiteSpace: style.whiteSpace, fontFamily: style.fontFamily, fontSize: style.fontSize });
    const isCut = copy.scrollWidth > copy.clientWidth || copy.clientHeight > select.offsetHeight + 4;
    copy.remove();
    return isCut;
  }

  const nameOf = (element) => element.id || element.className || element.tagName.toLowerCase();
  const overlaps = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;

  window.findIllegible = () => {
    const faults = [];
    const words = [...wordsOfPage(), ...wordsOfCanvases()];
    for (const word of words) {
      const frame = clip(word);
      if (frame) faults.push(`“${word.text}” is clipped by ${nameOf(frame)}`);
    }
    for (const [i, a] of words.entries()) {
      for (const b of words.slice(0, i)) {
        const sameFormula = a.owner.closest(".katex") && a.owner.closest(".katex") === b.owner.closest(".katex");
        if (overlaps(a, b) && !sameFormula) faults.push(`“${a.text}” overlaps “${b.text}”`);
      }
    }
    for (const select of document.querySelectorAll("select")) {
      if (select.checkVisibility() && menuIsCut(select)) faults.push(`the menu “${select.selectedOptions[0].text}” is cut`);
    }
    const why = document.querySelector("[data-present] #panel-why:not([hidden])");
    const size = why && Number.parseFloat(getComputedStyle(why.querySelector(".sentence")).fontSize);
    if (why && (why.scrollHeight > why.clientHeight || size < 22)) faults.push(`Why scrolls, or has type of ${size} px`);
    return [...new Set(faults)];
  };
})();
