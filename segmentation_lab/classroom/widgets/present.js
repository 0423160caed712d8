// Renders slides from the open notebook's model, with JupyterLab's own renderers. The notebook's
// DOM is not used: windowing may leave cells out of it, and it is editable.
const STEP_OFFSET_BY_KEY = {
  PageDown: 1, ArrowRight: 1, ArrowDown: 1, " ": 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1,
  Home: -Infinity, End: Infinity,
};
const SLIDE_WIDTH = 1280;
const SLIDE_HEIGHT = 720;
const SCROLL_LOCK_MS = 30_000;

function createElement(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function createButton(text, label, onclick) {
  return Object.assign(createElement("button", "", text), { ariaLabel: label, title: label, onclick });
}

// A slide is a list of steps, and a step is the list of the cells that appear together.
function groupCellsIntoSlides(notebook) {
  const slides = [];
  for (const cell of notebook.cells) {
    const slideType = cell.getMetadata("slideshow")?.slide_type ?? "";
    if (slideType === "skip" || slideType === "notes") continue;
    if (slideType.endsWith("slide") || !slides.length) slides.push([[cell]]);
    else if (slideType === "fragment") slides.at(-1).push([cell]);
    else slides.at(-1).at(-1).push(cell);
  }
  return slides;
}

function inlineAttachments({ source, attachments = {} }) {
  return source.replace(/attachment:([^\s)"']+)/g, (link, name) => {
    const [[type, data] = []] = Object.entries(attachments[decodeURI(name)] ?? {});
    return type ? `data:${type};base64,${data}` : link;
  });
}

// Returns the content that `cell` contributes to its slide, as Jupyter outputs.
function getSlideOutputs(cell) {
  if (cell.cell_type === "markdown") return [{ data: { "text/markdown": inlineAttachments(cell) } }];
  const code = { data: { "text/markdown": `~~~~python\n${cell.source}\n~~~~` } };
  const outputs = (cell.outputs ?? []).filter((output) => output.name !== "stderr");
  const toTextOutput = (output) => ({ data: { "text/plain": output.text ?? `${output.ename}: ${output.evalue}` } });
  const displayOutputs = outputs.map((output) => (output.data ? output : toTextOutput(output)));
  return cell.metadata.tags?.includes("show-code") ? [code, ...displayOutputs] : displayOutputs;
}

class Slideshow {
  stepIndex = 0;
  renderers = [];

  constructor(notebook, rendermime, getWarnings) {
    Object.assign(this, { notebook, rendermime, getWarnings });
    this.stage = createElement("div", "sl-stage");
    this.slideNumber = createElement("span", "sl-number");
    const backButton = createButton("‹", "Back", () => this.moveBy(-1));
    const forwardButton = createButton("›", "Forward", () => this.moveBy(1));
    const closeButton = createButton("×", "Leave", () => this.close());
    const footer = createElement("nav", "", closeButton, backButton, forwardButton, this.slideNumber);
    this.root = createElement("div", "sl-presenting", this.stage, footer);
    this.root.tabIndex = -1;
  }

  open() {
    if (this.root.isConnected) return;
    this.abortController = new AbortController();
    const options = { capture: true, signal: this.abortController.signal };
    addEventListener("keydown", (event) => this.handleKey(event), options);
    addEventListener("resize", () => this.updateScale(), options);
    addEventListener("fullscreenchange", () => document.fullscreenElement || this.close(), options);
    document.body.append(this.root);
    this.root.requestFullscreen?.().catch(() => {}); // If it is refused, fill the window.
    this.updateScale();
    this.moveBy(0);
  }

  close() {
    this.abortController.abort();
    this.clearStage();
    this.root.remove();
  }

  updateScale() {
    this.root.style.setProperty("--scale", Math.min(innerWidth / SLIDE_WIDTH, innerHeight / SLIDE_HEIGHT));
  }

  handleKey(event) {
    if (isForControl(event) || event.key === "Tab") return;
    event.stopPropagation(); // JupyterLab's shortcuts would edit the hidden notebook.
    if (event.key === "Escape") this.close();
    if (event.key === "F5") event.preventDefault(); // A remote's "start" key would reload the page.
    if (!(event.key in STEP_OFFSET_BY_KEY)) return;
    event.preventDefault();
    this.moveBy(STEP_OFFSET_BY_KEY[event.key]);
  }

  moveBy(stepOffset) {
    this.stepIndex += stepOffset;
    this.root.focus();
    this.updateSlide();
  }

  updateSlide() {
    const slides = groupCellsIntoSlides(this.notebook);
    const positions = slides.flatMap((steps, slide) => steps.map((_, step) => [slide, step]));
    this.stepIndex = Math.max(Math.min(this.stepIndex, positions.length - 1), 0);
    if (!positions.length) return;
    const [slide, step] = positions[this.stepIndex];
    const warnings = this.getWarnings();
    const content = JSON.stringify(slides[slide].map((cells) => cells.map((cell) => [cell, warnings.get(cell)])));
    if (content !== this.renderedContent) this.renderSlide(slides[slide], warnings);
    this.renderedContent = content;
    this.stage.querySelectorAll(".sl-step").forEach((node, index) => node.classList.toggle("sl-later", index > step));
    this.slideNumber.textContent = `${slide + 1} / ${slides.length}`;
  }

  clearStage() {
    this.renderers.splice(0).forEach((renderer) => renderer.dispose());
    this.stage.replaceChildren();
    this.renderedContent = null;
  }

  async renderSlide(steps, warnings) {
    this.clearStage();
    const body = createElement("div", "sl-body");
    const slide = createElement("div", "sl-slide sl-rendering", body);
    this.stage.append(slide);
    const renderPromises = steps.flatMap((cells) => {
      const step = body.appendChild(createElement("div", "sl-step"));
      return cells.flatMap((cell) => this.renderCell(cell, step, warnings.get(cell)));
    });
    await Promise.allSettled(renderPromises);
    await new Promise(requestAnimationFrame); // MathJax typesets after the text is rendered.
    layoutSlide(slide);
    slide.classList.remove("sl-rendering");
  }

  renderCell(model, step, warning) {
    const cell = model.toJSON();
    const cellNode = step.appendChild(createElement("div", `sl-cell sl-${cell.cell_type}`));
    cellNode.classList.toggle("sl-side-column", cell.metadata.tags?.includes("beside") ?? false);
    if (warning) cellNode.append(createElement("p", "sl-warning", warning));
    const trusted = cell.cell_type === "code" && model.trusted;
    return getSlideOutputs(cell).map(({ data, metadata, output_type }) => {
      const type = this.rendermime.preferredMimeType(data, trusted ? "any" : "ensure");
      if (!type) return null;
      const renderer = this.rendermime.createRenderer(type);
      // This also drops JupyterLab's classes, so that only the slides' styles apply.
      renderer.node.className = type.startsWith("image/") ? "sl-figure" : "";
      renderer.node.classList.toggle("sl-value", output_type === "execute_result" && type === "text/plain");
      renderer.constructor.attach(renderer, cellNode);
      this.renderers.push(renderer);
      return renderer.renderModel(this.rendermime.createModel({ data, metadata, trusted }));
    });
  }
}

// Run All scrolls to the end of the notebook, which may reveal an answer, and again as outputs
// arrive. So keep it at the top until the first user input, or for SCROLL_LOCK_MS.
function lockScrollAtTop(el) {
  const timer = setInterval(() => el.closest(".jp-WindowedPanel-outer")?.scrollTo(0, 0), 50);
  const unlockScroll = () => clearInterval(timer);
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, unlockScroll, { capture: true, once: true });
  setTimeout(unlockScroll, SCROLL_LOCK_MS);
}

export default {
  render({ model, el }) {
    const { context, rendermime } = model.widget_manager ?? {};
    if (!context?.model?.cells) return el.append("To present, open this notebook in JupyterLab.");
    const notebook = context.model;
    const slideshow = new Slideshow(notebook, rendermime, () => getCellWarnings(notebook, model.get("executed_cell_ids")));
    const presentButton = createElement("button", "jupyter-widgets jupyter-button widget-button mod-primary", "Present");
    presentButton.onclick = () => slideshow.open();
    const status = Object.assign(createElement("p", "sl-warning"), { role: "status" });
    el.append(presentButton, status);
    function refreshStatus() {
      status.textContent = describeFirstError(notebook, groupCellsIntoSlides(notebook));
      if (slideshow.root.isConnected) slideshow.updateSlide(); // Cells may still be running.
    }
    notebook.contentChanged.connect(refreshStatus);
    model.on("change:executed_cell_ids", refreshStatus);
    refreshStatus();
    lockScrollAtTop(el);
    return () => {
      notebook.contentChanged.disconnect(refreshStatus);
      if (slideshow.root.isConnected) slideshow.close();
    };
  },
};
