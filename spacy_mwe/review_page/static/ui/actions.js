"use strict";
// What the keys and buttons do to rows.

const DECISIONS_PER_FIT = 10;
let decisionsSinceFit = 0;

function decision(row, label, category = categoryOf(row)) {
  // An added term that is made undecided leaves the list.
  const none = label || isListed(row) ? "" : null;
  return [["label", label || none], ["category", label === "yes" ? category : none]];
}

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
  // Where all is decided, the user is checking earlier decisions, and wants the next row.
  else if (wasDecided && !marked && !view.rows.some(isOpen)) moveTo(view.position + 1);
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

function stepBack(from, to, verb) {
  saveDraft();
  const step = from.pop();
  if (!step) return say(`Nothing to ${verb}.`);
  const { inverse, kept } = revert(step);
  to.push({ ...inverse, categories: step.categories && categories });
  if (step.categories) keepCategories(step.categories);
  drawChanges();
  const changed = [...new Set(inverse.edits.map(({ row }) => row))];
  // A row that is out of sight is only visited, so that the place stays.
  const isNear = changed.length === 1 && byId(`row-${changed[0].index}`);
  if (changed.length !== 1 || !isPresent(changed[0])) moveTo(view.position);
  else (isNear ? goTo : select)(changed[0]);
  const which = kept.length === 1 ? `“${termOf(kept[0])}”` : counted(kept.length, "term");
  if (kept.length) say(`${which} stays as it is: another tab has changed it since.`);
  else if (changed.length > 1) say(`That changed ${counted(changed.length, "term")}.`);
}

const undo = () => stepBack(undoSteps, redoSteps, "undo");
const redo = () => stepBack(redoSteps, undoSteps, "redo");
