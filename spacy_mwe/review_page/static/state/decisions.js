"use strict";
// The user's work on each row, its undo history, and its copy in the browser's storage.
//
// Work is cells of the label file, as text: `label` ("yes", "no" or ""), `category`, `term`, `note` and so on.
//   row.cells       those that the user has set. One that was emptied stays, so that an export withdraws it.
//   row.unexported  for each that has changed since the last export, what it was then, or null if it was not set
//   row.madeIn      the id of the page where it last changed
// Each row is a storage item of its own, so a key press writes little and two tabs do not overwrite each other.

const [undoSteps, redoSteps] = [[], []];
const totals = { yes: 0, no: 0, unexported: 0, unlisted: 0 };

const cellOf = (row, name) => row.cells.get(name) ?? givenCell(row, name);
const labelOf = (row) => row.cells.get("label") ?? "";
const categoryOf = (row) => row.cells.get("category") ?? "";
const termOf = (row) => row.cells.get("term") ?? row.term;
const hasWork = (row) => row.cells.size > 0;
const isUnexported = (row) => row.unexported.size > 0;
const isPresent = (row) => isListed(row) || hasWork(row);

function assign(row, work) {
  const tally = (step) => {
    if (labelOf(row)) totals[labelOf(row)] += step;
    if (isUnexported(row)) totals.unexported += step;
    if (!isListed(row) && hasWork(row)) totals.unlisted += step;
  };
  tally(-1);
  Object.assign(row, work);
  tally(1);
}

function keep(row, work) {
  assign(row, work);
  // A page that does not list the row needs its term.
  const term = row.term === row.name ? [] : [row.term];
  const text = hasWork(row) ? JSON.stringify([[...row.cells], [...row.unexported], row.madeIn, ...term]) : null;
  withStorage((storage) => {
    if (text) storage.setItem(WORK_PREFIX + row.id, text);
    else storage.removeItem(WORK_PREFIX + row.id);
    row.stored = text;
  });
}

/** Takes over what another tab or an earlier visit has stored for a row. */
function refresh(id) {
  const text = withStorage((storage) => storage.getItem(WORK_PREFIX + id));
  if (text === undefined || text === (rowsById.get(id)?.stored ?? null)) return;
  const [cells, unexported, madeIn, term] = JSON.parse(text) ?? [[], []];
  const row = rowsById.get(id) ?? addRowOf(id, term);
  if (JSON.stringify(cells) !== JSON.stringify([...row.cells])) row.editsElsewhere += 1;
  assign(row, { cells: new Map(cells), unexported: new Map(unexported), madeIn, stored: text });
}

function refreshAll() {
  const ids = storedNames(WORK_PREFIX).map((name) => name.slice(WORK_PREFIX.length));
  new Set([...ids, ...rows.filter(hasWork).map((row) => row.id)]).forEach(refresh);
}

/** A value of null unsets the cell, unless an export has had it. */
function write(row, changes) {
  const [cells, unexported] = [new Map(row.cells), new Map(row.unexported)];
  const before = changes.map(([name]) => [name, cells.get(name) ?? null]);
  for (const [name, value] of changes) {
    const atExport = unexported.has(name) ? unexported.get(name) : (cells.get(name) ?? null);
    if (value === null && atExport === null) cells.delete(name);
    else cells.set(name, value ?? givenCell(row, name));
    if ((cells.get(name) ?? null) === atExport) unexported.delete(name);
    else unexported.set(name, atExport);
  }
  keep(row, { cells, unexported, madeIn: page.pageId });
  return { row, before, editsElsewhere: row.editsElsewhere };
}

/** Makes `edits`, which are pairs of a row and its new [name, value] pairs, as one step to undo. */
function change(edits, step = { edits: [] }) {
  for (const [row, cells] of edits) {
    refresh(row.id);
    const differing = cells.filter(([name, value]) => (value ?? givenCell(row, name)) !== cellOf(row, name));
    if (differing.length) step.edits.push(write(row, differing));
  }
  if ((step.edits.length || step.categories) && !undoSteps.includes(step)) {
    undoSteps.push(step);
    redoSteps.length = 0;
  }
}

/** Takes back a step, except in the `kept` rows, which another tab has changed since. `inverse` takes that back. */
function revert(step) {
  const [inverse, kept] = [{ edits: [] }, new Set()];
  for (const { row, before, editsElsewhere } of step.edits.toReversed()) {
    refresh(row.id);
    if (row.editsElsewhere === editsElsewhere) inverse.edits.push(write(row, before));
    else kept.add(row);
  }
  return { inverse, kept: [...kept] };
}

/** Notes that a file has these cells of the row, by default all. */
function markExported(row, names = [...row.unexported.keys()]) {
  keep(row, { unexported: new Map([...row.unexported].filter(([name]) => !names.includes(name))) });
}
