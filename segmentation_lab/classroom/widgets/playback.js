// Play, pause and rewind buttons. They set the model's `index`, which the kernel links to a slider.
const STEP_INTERVAL_MS = 500;

// One instance for each model, so that the number of views does not matter. It emits "toggle".
class Playback extends EventTarget {
  isPlaying = false;
  isStepPending = false;

  constructor(model) {
    super();
    this.model = model;
  }

  get isAtEnd() {
    return this.model.get("index") === this.model.get("last_index");
  }

  setPlaying(isPlaying) {
    if (isPlaying && this.isAtEnd) this.setIndex(0);
    this.isPlaying = isPlaying;
    clearInterval(this.timer);
    if (isPlaying) this.timer = setInterval(() => this.stepForward(), STEP_INTERVAL_MS);
    this.dispatchEvent(new Event("toggle"));
  }

  // Waiting for the previous step keeps a slow kernel from skipping options or building a queue.
  stepForward() {
    if (this.isStepPending) return;
    if (!this.isAtEnd) this.setIndex(this.model.get("index") + 1);
    if (this.isAtEnd) this.setPlaying(false);
  }

  setIndex(index) {
    if (index === this.model.get("index")) return;
    this.isStepPending = true;
    const handleStatus = ({ content }) => (this.isStepPending = content.execution_state !== "idle");
    this.model.set("index", index);
    this.model.save_changes({ iopub: { status: handleStatus } });
  }
}

function setIcon(button, label, iconName) {
  button.title = button.ariaLabel = label;
  button.innerHTML = `<i class="fa fa-${iconName}"></i>`;
}

function renderButtons({ el, signal }, playback) {
  function addButton(onclick) {
    return el.appendChild(Object.assign(document.createElement("button"), { className: "jupyter-button", onclick }));
  }
  el.classList.add("widget-inline-hbox", "widget-play");
  const toggleButton = addButton(() => playback.setPlaying(!playback.isPlaying));
  const rewindButton = addButton(() => {
    playback.setPlaying(false);
    playback.setIndex(0);
  });
  function updateToggleButton() {
    if (playback.isPlaying) setIcon(toggleButton, "Pause", "pause");
    else setIcon(toggleButton, "Play", "play");
  }
  setIcon(rewindButton, "Rewind", "stop");
  updateToggleButton();
  playback.addEventListener("toggle", updateToggleButton, { signal });

  // Pausing here, and not in the kernel, ensures that no step is sent after the reset.
  function pauseOnReset({ target }) {
    if (target.closest?.(".sl-reset")?.closest(".sl-explorer").contains(el)) playback.setPlaying(false);
  }
  addEventListener("click", pauseOnReset, { capture: true, signal });
}

export default () => {
  let playback;
  return {
    initialize({ model, signal }) {
      playback = new Playback(model);
      waitForKernelStop(model).then(() => playback.setPlaying(false));
      signal.addEventListener("abort", () => playback.setPlaying(false));
    },
    render: (context) => renderButtons(context, playback),
  };
};
