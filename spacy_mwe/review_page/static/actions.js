"use strict";
// What the keys and buttons do.

function drawSelection() {
  drawRows();
  drawDetail();
  drawProgress();
  placeRing();
}

function relist(wanted) {
  rebuildView(wanted);
  drawTableFrame();
  scrollToSelected();
  drawSelection();
  drawPlot();
}

/** After decisions have come from elsewhere: a file, another tab, or the last visit. */
function takeInDecisions(wanted) {
  noteCategories([...page.categories, ...(setting("categories") ?? []), ...rows.map(categoryOf)]);
  drawCategories();
  fillFilters();
  relist(wanted);
}

function select(row) {
  view.selected = row ?? null;
  for (const panel of byId("detail").querySelectorAll("#concordance, ul")) panel.scrollTop = 0;
  drawSelection();
}

function moveTo(position) {
  view.position = Math.max(Math.min(position, view.rows.length - 1), 0);
  scrollToSelected();
  select(view.rows[view.position]);
  keepSetting(`place ${page.pageId}`, view.selected?.id ?? null);
}

/** Moves to a row if it is listed, and otherwise shows it without leaving the place in the list. */
function goTo(row) {
  const position = view.rows.indexOf(row);
  if (position < 0) select(row);
  else moveTo(position);
}

function skip() {
  const isOpen = (row) => !labelOf(row);
  const below = view.rows.findIndex((row, position) => position > view.position && isOpen(row));
  const next = below < 0 ? view.rows.findIndex(isOpen) : below;
  if (next < 0) say("Everything listed here is decided.");
  else if (below < 0 && next !== view.position) say("Back to the first undecided candidate.");
  moveTo(next < 0 ? view.position : next);
}

function setLabel(label, category = "") {
  const row = view.selected;
  if (!row) return;
  const wasDecided = labelOf(row) !== "";
  decide(row, { label, category });
  if (wasDecided || !label) drawPlot();
  if (label) paintDecision(row);
  if (!label) drawSelection();
  else if (row !== view.rows[view.position]) moveTo(view.position);
  // Someone who is checking earlier decisions wants the next row, decided or not.
  else if (wasDecided) moveTo(view.position + 1);
  else skip();
}

const accept = () => setLabel("yes", view.selected ? categoryOf(view.selected) : "");
const reject = () => setLabel("no");

function addCategory(text) {
  const name = tidied(text);
  if (noteCategories([name])) {
    keepSetting("categories", categories);
    drawCategories();
  }
  if (name) setLabel("yes", name);
}

const tidied = (text) => text.trim().replace(/\s+/g, " ");

/** An empty spelling brings back the original. */
function correctSpelling(text) {
  const row = view.selected;
  const term = tidied(text) || row.term;
  if (term !== termOf(row)) decide(row, { term });
  drawSelection();
}

function undo() {
  const changed = undoStep();
  if (!changed.length) say("Nothing to undo.");
  else if (changed.length === 1) goTo(changed[0]);
  else relist(view.selected);
  drawPlot();
}

function sortBy(name, measure = view.measure) {
  const isReversed = view.sort === name && view.measure === measure && !view.isReversed;
  Object.assign(view, { sort: name, measure, isReversed });
  relist();
}

function exportLabels() {
  const decided = rows.filter((row) => isTouched(row) || row.decision?.columns);
  if (!decided.length && !totals.unexported) return say("Nothing to export yet. Accept or reject a candidate first.");
  const file = new Blob([labelFileText(decided)], { type: "text/tab-separated-values" });
  const link = Object.assign(element("a"), { href: URL.createObjectURL(file), download: page.fileName });
  link.click();
  markExported();
  drawProgress();
  say(`Exported ${counted(decided.length, "decision")} as ${page.fileName}.`);
}

async function importLabels(file) {
  let records;
  try {
    records = recordsOf(new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    return say(`${file.name} was not imported: ${error.message}`);
  }
  const step = applyRecords(records, page.pageId);
  const changed = step.filter(([row, { label }]) => label && label !== labelOf(row)).length;
  const unlisted = step.filter(([row]) => !isListed(row)).length;
  if (step.length) undoSteps.push(step);
  takeInDecisions(view.selected);
  const remarks = [
    `Imported ${counted(step.length, "decision")}.`,
    changed && `${counted(changed, "label")} changed; U undoes the import.`,
    unlisted && `${wholeNumber(unlisted)} not in this list, kept at its end.`,
  ];
  say(remarks.filter(Boolean).join(" "));
}

function forget() {
  if (!confirm("Forget every decision that this browser holds for this list? Exported files are not touched.")) return;
  forgetDecisions();
  location.reload();
}
