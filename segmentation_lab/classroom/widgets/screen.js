// Shows the panels that the kernel sends, and reports clicks on the first one.

// While a control has the focus, arrows and letters must not move or edit cells. The shortcuts
// that save, run and leave the cell stay active.
function suppressShortcuts({ target, key, ctrlKey, metaKey, altKey }) {
  const isJupyterShortcut = ctrlKey || metaKey || altKey || key === "Enter" || key === "Escape";
  if (target.closest?.(".sl-controls")) target.toggleAttribute("data-lm-suppress-shortcuts", !isJupyterShortcut);
}

const STOPPED_MESSAGE = "The kernel is not running, or was restarted. Run the cell again.";
const DISCONNECTED_MESSAGE = "The kernel is not running, or the connection to Jupyter is lost.";
const BUSY_MESSAGE = "The kernel is busy…";
const UNRESPONSIVE_MESSAGE = "The kernel does not respond. If it is not busy, run the cell again.";
const TIMEOUT_MS = 1500;

// Updates only what differs. An <img> keeps its pixels until the new `src` loads, so it does not flicker.
function patchNode(oldNode, newNode) {
  if (oldNode.isEqualNode(newNode)) return;
  const hasSameStructure = oldNode.nodeName === newNode.nodeName && oldNode.childNodes.length === newNode.childNodes.length;
  if (!hasSameStructure || !oldNode.attributes) return oldNode.replaceWith(newNode);
  for (const { name, value } of newNode.attributes) {
    if (oldNode.getAttribute(name) !== value) oldNode.setAttribute(name, value);
  }
  [...newNode.childNodes].forEach((child, index) => patchNode(oldNode.childNodes[index], child));
}

function getTimeoutMessage(kernel) {
  if ((kernel?.connectionStatus ?? "connected") !== "connected") return DISCONNECTED_MESSAGE;
  return kernel?.status === "busy" ? BUSY_MESSAGE : UNRESPONSIVE_MESSAGE;
}

function renderScreen({ model, el, signal }, state) {
  el.classList.toggle("sl-clickable", model.get("is_clickable"));
  el.append(document.createElement("div"));
  let timer;
  function showPanels() {
    clearTimeout(timer);
    const template = document.createElement("template");
    template.innerHTML = `<div>${state.html ?? model.get("public_html")}</div>`;
    patchNode(el.firstChild, template.content.firstChild);
    if (el.matches(".sl-stopped")) showWarning(STOPPED_MESSAGE);
  }
  function showWarning(text) {
    const status = el.querySelector(".sl-message");
    if (status) Object.assign(status, { className: "sl-message sl-failure", textContent: text });
  }
  // No event reports a lost server. So if an input has no effect, ping the kernel.
  function pingAfterTimeout({ target }) {
    const isInput = target.closest?.(".sl-controls, .sl-clickable");
    if (!isInput || !target.closest(".sl-explorer")?.contains(el) || el.matches(".sl-stopped")) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = setTimeout(() => showWarning(getTimeoutMessage(model.widget_manager?.kernel)), TIMEOUT_MS);
      trySend(model, { type: "ping" });
    }, TIMEOUT_MS);
  }
  for (const type of ["keydown", "pointerdown", "change"]) {
    addEventListener(type, pingAfterTimeout, { capture: true, signal });
  }
  el.addEventListener("click", ({ target, offsetX, offsetY }) => {
    if (el.matches(".sl-clickable:not(.sl-stopped)") && target === el.querySelector("img")) {
      trySend(model, { type: "click", y_fraction: offsetY / target.height, x_fraction: offsetX / target.width });
    }
  });
  for (const event of ["change:public_html", "msg:custom"]) model.on(event, showPanels);
  showPanels();
  state.kernelStopped.then(async () => {
    el.classList.add("sl-stopped");
    showPanels();
    // A new view is attached to its explorer only after it has been rendered.
    while (!el.closest(".sl-explorer") && !signal.aborted) await new Promise(requestAnimationFrame);
    el.closest(".sl-explorer")?.querySelector(".sl-controls").toggleAttribute("inert", true);
  });
}

export default () => {
  const state = {}; // Shared by the views of one model: the notebook's, and a slide's.
  return {
    initialize({ model }) {
      addEventListener("keydown", suppressShortcuts, true);
      state.kernelStopped = waitForKernelStop(model);
      model.on("msg:custom", ({ html }) => (state.html = html));
      trySend(model, { type: "ping" }); // The reply has the current frame, also after a page reload.
    },
    render: (context) => renderScreen(context, state),
  };
};
