"use strict";
// Moving through the list, and keeping one's place when it changes.

const isVisiting = () => view.selected !== (view.rows[view.position] ?? null);

/** Shows a row. The place in the list stays where it is. */
function select(row) {
  saveDraft();
  if (row !== view.selected) byId("new-category").value = "";
  Object.assign(view, { selected: row ?? null, marked: new Set(), anchor: null });
  for (const panel of byId("detail").querySelectorAll("#concordance, ul")) panel.scrollTop = 0;
  drawEvidence();
  drawWork();
  placeRing();
}

function moveTo(position, shown) {
  view.position = Math.max(Math.min(position, view.rows.length - 1), 0);
  scrollToSelected();
  select(shown ?? view.rows[view.position]);
  if (!filters.search.value) keepSetting(`place ${page.pageId}`, { ...currentPlace(), ...viewSettings() });
}

/** Moves to a row if it is listed, and otherwise visits it. */
function goTo(row) {
  const position = view.rows.indexOf(row);
  if (position < 0) select(row);
  else moveTo(position);
}

const goBack = () => moveTo(view.position - (isVisiting() ? 0 : 1));

function skip() {
  const below = view.rows.findIndex((row, position) => position > view.position && isOpen(row));
  const next = below < 0 ? view.rows.findIndex(isOpen) : below;
  if (next < 0) say("Everything listed here is decided.");
  else if (below < 0 && next !== view.position) say("Back to the first undecided candidate.");
  moveTo(next < 0 ? view.position : next);
}

function mark(some, anchor) {
  Object.assign(view, { marked: new Set(some.length > 1 ? some : []), anchor });
  drawWork();
}

function extendTo(position) {
  const anchor = view.anchor ?? view.position;
  moveTo(position);
  mark(view.rows.slice(Math.min(anchor, view.position), Math.max(anchor, view.position) + 1), anchor);
}

function markAll() {
  const wasMarked = view.marked.size === view.rows.length;
  moveTo(view.position);
  if (!wasMarked) mark(view.rows, null);
}

/** For those who have no Shift key: the next row that is clicked ends the range. */
function startRange() {
  const wasStarted = view.anchor !== null;
  moveTo(view.position);
  if (wasStarted) return;
  mark([], view.position);
  say("Now choose the last row of the range.");
}

function currentPlace() {
  const row = view.rows[view.position];
  return { id: row?.id, isOpen: !row || isOpen(row) };
}

/** Lists the rows again. If the row at `place` has been decided meanwhile, the next key must not overwrite that. */
function relist(place) {
  rebuildView(rowsById.get(place.id));
  drawTableFrame();
  moveTo(view.position);
  if (place.isOpen && view.selected && !isOpen(view.selected) && !filters.search.value) skip();
  drawPlot();
}

/** After many decisions have come at once. */
function startOver(place) {
  placeRows(rowsById.get(place.id));
  drawCategories();
  fillFilters();
  if (place.order) restoreView(place);
  filtersSet = namesOfSetFilters();
  relist(place);
}

// Under the names of the filters that were set, where the user was when those changed.
const placesByFilters = new Map();
let filtersSet = [];
const namesOfSetFilters = () => [...filters].filter((control) => control.value).map((control) => control.name);

/** Taking a filter away leads back to where the user was before it. */
function refilter() {
  const names = namesOfSetFilters();
  const isWider = filtersSet.some((name) => !names.includes(name));
  placesByFilters.set(filtersSet.join(), currentPlace());
  filtersSet = names;
  relist((isWider && placesByFilters.get(names.join())) || currentPlace());
}

function sortBy(name, measure = view.measure) {
  const isReversed = view.sort === name && view.measure === measure && !view.isReversed;
  Object.assign(view, { sort: name, measure, isReversed });
  relist(currentPlace());
}

/** Ends the latest of a visit, a range and a search. */
function escape() {
  if (isVisiting() || view.marked.size || view.anchor !== null) moveTo(view.position);
  else clearSearch();
}

function clearSearch() {
  if (!filters.search.value) return;
  filters.search.value = "";
  refilter();
}

/** After changes to any rows. None moves, but added terms join the end of the list, and undone ones leave it. */
function drawChanges() {
  const [here, listed] = [view.rows[view.position], new Set(view.rows)];
  const added = matchingRows().filter((row) => !isListed(row) && !listed.has(row));
  view.rows = view.rows.filter(isPresent).concat(added);
  view.position = view.rows.includes(here) ? view.rows.indexOf(here) : Math.max(view.rows.length - 1, 0);
  refreshCategories();
  drawCategories();
  drawTableFrame();
  if (view.selected) drawWork();
  else select(view.rows[view.position]);
  drawPlot();
}
