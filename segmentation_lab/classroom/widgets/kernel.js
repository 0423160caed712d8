// Detects that a widget's kernel has stopped. Prepended to the scripts that message the kernel.
const STOPPED_STATUSES = ["restarting", "autorestarting", "terminating", "dead"];

// Call this from `initialize`, so that views that are created after the stop also detect it.
function waitForKernelStop(model) {
  return new Promise((resolve) => {
    // The widget manager reports only a requested restart, not a shutdown or a crash.
    model.on("comm_live_update", () => resolve());
    const kernel = model.widget_manager?.kernel;
    kernel?.disposed?.connect(() => resolve());
    kernel?.statusChanged?.connect((_, status) => STOPPED_STATUSES.includes(status) && resolve());
  });
}

// `model.send` throws if the kernel is gone. The explorer's screen reports that.
function trySend(model, message, buffers) {
  try {
    model.send(message, undefined, buffers);
  } catch (error) {
    console.warn(error);
  }
}
