// The layout of a slide, which the live slides and the exported decks share.
const MIN_FONT_SCALE = 0.3;

function moveHeadingToTop(slide) {
  const heading = slide.querySelector(".sl-cell").querySelector(":is(h1, h2, h3):first-child");
  if (!heading) return;
  const cell = heading.closest(".sl-cell");
  slide.prepend(heading);
  slide.classList.toggle("sl-poll", heading.textContent.startsWith("Poll"));
  cell.hidden = !cell.textContent.trim() && !cell.querySelector("img, svg, video, iframe");
}

function isOverflowing(box) {
  return box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
}

// All slide content is sized in ems, so the font size scales it.
function shrinkToFit(body) {
  const boxes = [body, ...body.querySelectorAll(".sl-side-column")];
  const isTooWide = (cell) => cell.scrollWidth > cell.clientWidth + 1;
  const cells = [...body.querySelectorAll(".sl-cell")];
  for (let scale = 1; scale > MIN_FONT_SCALE; scale *= 0.96) {
    body.style.fontSize = `${scale}em`;
    if (!boxes.some(isOverflowing) && !cells.some(isTooWide)) return;
  }
}

// Images, formulas and explorers load asynchronously, so fit again whenever a cell changes size.
function layoutSlide(slide) {
  if (!slide.querySelector(".sl-cell")) return;
  moveHeadingToTop(slide);
  const fitBody = () => shrinkToFit(slide.querySelector(".sl-body"));
  const observer = new ResizeObserver(() => requestAnimationFrame(fitBody));
  slide.querySelectorAll(".sl-cell, .sl-cell > *").forEach((node) => observer.observe(node));
  fitBody();
}

// A presentation remote sends unmodified arrows, so those always navigate. With Shift, they move a control.
function isForControl({ target, key, shiftKey }) {
  return shiftKey && key.startsWith("Arrow") && target.closest(".sl-explorer");
}
