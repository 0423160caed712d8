// A button that sends the chosen file to the kernel, and waits for a reply to each chunk.
const CHUNK_BYTES = 1 << 21;

function renderUpload({ model, el }, kernelStopped) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = document.createElement("button");
  button.className = "jupyter-widgets jupyter-button widget-button mod-primary sl-upload";
  button.textContent = model.get("label");
  button.onclick = () => input.click();
  let resolveReply;
  model.on("msg:custom", (reply) => resolveReply?.(reply));

  // Returns the button's next text. The explorer's screen reports a stopped kernel.
  async function sendFile(file) {
    const { name, size } = file;
    for (let offset = 0; ; offset += CHUNK_BYTES) {
      const isLast = offset + CHUNK_BYTES >= size;
      button.textContent = isLast ? "Reading…" : `Uploading… ${Math.round((100 * offset) / size)} %`;
      const chunk = await file.slice(offset, offset + CHUNK_BYTES).arrayBuffer().catch(() => null);
      if (!chunk) return "That file could not be opened. Try again";
      trySend(model, { name, offset, size }, [chunk]);
      const reply = await Promise.race([kernelStopped, new Promise((resolve) => (resolveReply = resolve))]);
      if (isLast || !reply || size > reply.max_bytes) return model.get("label");
    }
  }

  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const controls = el.closest(".sl-controls");
    controls.inert = true; // Otherwise Save would save the previous image.
    button.textContent = await sendFile(file);
    controls.inert = el.closest(".sl-explorer")?.querySelector(".sl-stopped") !== null;
    input.value = "";
  };
  el.append(button, input);
}

export default () => {
  let kernelStopped;
  return {
    initialize({ model }) {
      kernelStopped = waitForKernelStop(model);
    },
    render: (context) => renderUpload(context, kernelStopped),
  };
};
