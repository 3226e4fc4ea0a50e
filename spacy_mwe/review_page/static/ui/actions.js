"use strict";
// What the keys and buttons do to rows.

const DECISIONS_PER_FIT = 10;
let decisionsSinceFit = 0;

const decision = (row, label, category = categoryOf(row)) => [["label", label], ["category", label === "yes" ? category : ""]];

/** The rows that a key decides. Of several, those that are decided stay as they are, unless all are. */
function targets(label) {
  if (!view.marked.size) return [view.selected];
  const open = [...view.marked].filter(isOpen);
  return label && open.length ? open : [...view.marked];
}

function setLabel(label, category) {
  saveDraft();
  const row = view.selected;
  if (!row) return;
  const [chosen, marked] = [targets(label), view.marked.size];
  const wasDecided = !isOpen(chosen[0]);
  change(chosen.map((each) => [each, decision(each, label, category)]));
  if (wasDecided || marked) drawPlot();
  else if (label) paintDecision(row);
  if (!label || isVisiting()) moveTo(view.position, label ? undefined : row);
  // Someone who is checking earlier decisions wants the next row, decided or not.
  else if (wasDecided && !marked) moveTo(view.position + 1);
  else skip();
  if (marked) {
    const spared = marked > chosen.length ? ` ${wholeNumber(marked - chosen.length)} had a decision, and keep it.` : "";
    say(`${counted(chosen.length, "candidate")} ${LABEL_WORDS[label]}.${spared}`);
  }
  decisionsSinceFit += chosen.length;
  // The key gets its answer first.
  if (decisionsSinceFit >= DECISIONS_PER_FIT) requestAnimationFrame(() => setTimeout(learnFromDecisions));
}

const accept = () => setLabel("yes", takeTypedCategory());
const reject = () => setLabel("no");
const withdraw = () => setLabel("");

/** Only rows that are still out of sight move. */
function learnFromDecisions() {
  if (decisionsSinceFit < DECISIONS_PER_FIT || view.sort !== "rank" || view.isReversed || view.marked.size) return;
  decisionsSinceFit = 0;
  const fixed = Math.max(view.position + 1, rowsDownToEdge());
  if (fixed >= view.rows.length) return;
  reorderAfter(view.rows[fixed - 1]);
  view.rows = view.rows.slice(0, fixed).concat(view.rows.slice(fixed).sort(byPlace));
  drawRows();
}

function switchLearning(isOn) {
  learning.isOn = isOn;
  keepSetting("learning", isOn);
  startOver(currentPlace());
}

function undo() {
  saveDraft();
  const step = undoSteps.pop();
  if (!step) return say("Nothing to undo.");
  const { undone, kept } = revert(step);
  if (step.categories) keepCategories(step.categories);
  drawChanges();
  if (undone.length === 1 && isPresent(undone[0])) goTo(undone[0]);
  else moveTo(view.position);
  const which = kept.length === 1 ? `“${termOf(kept[0])}”` : counted(kept.length, "term");
  if (kept.length) say(`Not undone for ${which}, which another tab has changed since.`);
  else if (undone.length > 1) say(`Undone for ${counted(undone.length, "term")}.`);
}
