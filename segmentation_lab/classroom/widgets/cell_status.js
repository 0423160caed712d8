// Finds the code cells whose outputs must not be presented as current.

// Returns the cell's error output, unless its tag says that the error is intended.
function getError(cell) {
  if (cell.type !== "code" || cell.getMetadata("tags")?.includes("raises-exception")) return null;
  const outputs = Array.from({ length: cell.outputs.length }, (_, index) => cell.outputs.get(index));
  return outputs.find((output) => output.type === "error")?.toJSON();
}

// Returns a map from cell to warning. `executedIds` are the cells that this kernel has run.
function getCellWarnings(notebook, executedIds) {
  const warnings = new Map();
  let isAfterError = false;
  for (const cell of notebook.cells) {
    if (cell.type !== "code" || !cell.sharedModel.getSource().trim()) continue;
    const hasRun = cell.executionCount !== null;
    if (getError(cell)) {
      isAfterError = true;
      warnings.set(cell, "This cell failed.");
    } else if (isAfterError && !(hasRun && executedIds.includes(cell.id))) {
      warnings.set(cell, `${cell.outputs.length ? "Out of date" : "Not run"}: an earlier cell failed.`);
    } else if (!hasRun && cell.executionState !== "running") {
      warnings.set(cell, "This cell has not been run.");
    } else if (cell.isDirty) {
      warnings.set(cell, "Out of date: this cell was edited after it ran.");
    }
  }
  return warnings;
}

// Run All leaves a lecture at its title, where the presenter would not see a traceback.
function describeFirstError(notebook, slides) {
  const cell = [...notebook.cells].find(getError);
  if (!cell) return "";
  const slideNumber = 1 + slides.findIndex((steps) => steps.flat().includes(cell));
  const { ename, evalue } = getError(cell);
  return `${slideNumber ? `Slide ${slideNumber}` : "A cell"} failed with ${ename}: ${evalue}`;
}
