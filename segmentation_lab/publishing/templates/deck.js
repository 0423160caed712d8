// Starts reveal.js, and synchronises the sliders of the speaker view and the main window.
const sliders = [...document.querySelectorAll(".sl-sliders input")];
const mainWindow = window === top ? null : top.opener; // The speaker view shows the deck in frames.
const peers = new Set(mainWindow ? [mainWindow] : []);

function sendSliderValues(receiver) {
  receiver.postMessage(JSON.stringify({ sliders: sliders.map((slider) => slider.value) }), "*");
}

function handleMessage({ source, data }) {
  if (!peers.has(source) && source?.top?.opener !== window) return;
  if (data === '{"hello":"sliders"}') {
    peers.add(source);
    sendSliderValues(source);
  } else if (data.startsWith?.('{"sliders"')) {
    JSON.parse(data).sliders.forEach((value, index) => (sliders[index].value = value));
    sliders.forEach(showFrame);
    peers.forEach((peer) => peer !== source && sendSliderValues(peer));
  }
}

addEventListener("message", handleMessage);
addEventListener("input", () => peers.forEach(sendSliderValues));
mainWindow?.postMessage('{"hello":"sliders"}', "*");

// reveal.js ignores keys while a slider has the focus.
function releaseSliderFocus(event) {
  const isNavigationKey = /^(Arrow|Page| $)/.test(event.key) && !isForControl(event);
  if (isNavigationKey && event.target.closest(".sl-sliders")) event.target.blur();
}

addEventListener("keydown", releaseSliderFocus, true);

for (const button of document.querySelectorAll(".sl-navigation button")) {
  button.addEventListener("click", () => Reveal[button.dataset.action]());
  // With the focus, the button would also be pressed by the space bar, which changes the slide.
  button.addEventListener("mousedown", (event) => event.preventDefault());
}

// reveal.js rounds the scale to two decimals, and rounding up would crop the slide.
function getMaxScale() {
  return Math.floor(100 * Math.min(innerWidth / 1280, innerHeight / 720)) / 100;
}

MathJax.startup.promise.then(() => {
  // The speaker view lacks the style that hides each formula's copy for screen readers.
  document.querySelectorAll(".notes mjx-assistive-mml").forEach((copy) => copy.remove());
  // Inside a fragment, notes would be shown only with that fragment.
  document.querySelectorAll(".notes").forEach((notes) => notes.closest("section").append(notes));
  document.querySelectorAll(".sl-slide").forEach(layoutSlide);
  Reveal.initialize({
    width: 1280, height: 720, margin: 0, maxScale: getMaxScale(), center: false, hash: true,
    transition: "none", navigationMode: "linear", slideNumber: "c/t", controls: false, scrollActivationWidth: null,
    plugins: [RevealNotes],
  });
  addEventListener("resize", () => Reveal.configure({ maxScale: getMaxScale() }));
});
