// The sliders of an explorer whose frames are precomputed.
const PLAY_INTERVAL = 500; // Milliseconds.

function getSliders(explorer) {
  return [...explorer.querySelectorAll(".sl-sliders input")];
}

function findFrame(explorer) {
  const combination = getSliders(explorer).map((slider) => slider.value);
  return explorer.querySelector(`.sl-frame[data-combination="${combination}"]`);
}

function showFrame(movedSlider) {
  const explorer = movedSlider.closest(".sl-frames");
  const hasFrame = findFrame(explorer);
  for (const slider of getSliders(explorer)) {
    if (!hasFrame && slider !== movedSlider) slider.value = slider.defaultValue;
    slider.closest("div").querySelector("output").value = JSON.parse(slider.dataset.optionLabels)[slider.value];
  }
  explorer.querySelector(".sl-frame:not([hidden])").hidden = true;
  findFrame(explorer).hidden = false;
}

function togglePlayback(button) {
  const slider = button.parentElement.querySelector("input");
  const advanceSlider = () => {
    slider.value = slider.value === slider.max ? 0 : slider.valueAsNumber + 1;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    if (slider.value === slider.max) togglePlayback(button);
  };
  button.timer = button.timer ? clearInterval(button.timer) : setInterval(advanceSlider, PLAY_INTERVAL);
  button.textContent = button.timer ? "■" : "▶";
}

addEventListener("input", ({ target }) => target.matches(".sl-sliders input") && showFrame(target));
addEventListener("click", ({ target }) => target.matches(".sl-sliders button") && togglePlayback(target));
