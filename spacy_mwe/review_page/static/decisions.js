"use strict";
// Decisions, their undo history, and their copy in the browser's storage.
//
// A decision has `label` ("yes", "no" or ""), `category` and `term`, and may have:
//   madeIn    the id of the page where it was made
//   exported  only while it differs from the last export: what that export said
//   columns   the other cells that came with it from a label file
// Each is a storage item of its own, so a key press writes little and two tabs do not overwrite each other.

const DECISION_PREFIX = `spacy-mwe ${page.listId}:`;
const SETTING_PREFIX = `spacy-mwe ${page.listId} `;

const undoSteps = [];
const totals = { yes: 0, no: 0, unexported: 0 };

const labelOf = (row) => row.decision?.label ?? "";
const categoryOf = (row) => row.decision?.category ?? "";
const termOf = (row) => row.decision?.term ?? row.term;
const stateOf = (row) => ({ label: labelOf(row), category: categoryOf(row), term: termOf(row) });
const summary = ({ label, category, term }) => [label, category, term].join("\t");
const isTouched = (row) => labelOf(row) !== "" || termOf(row) !== row.term;
const isUnexported = (row) => row.decision?.exported !== undefined;

/** Storage can be switched off or full. The page then works from memory, and says so. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    byId("unsaved").hidden = false;
    return null;
  }
}

const setting = (name) => withStorage((storage) => JSON.parse(storage.getItem(SETTING_PREFIX + name)));
const keepSetting = (name, value) =>
  withStorage((storage) => storage.setItem(SETTING_PREFIX + name, JSON.stringify(value)));

function assign(row, decision) {
  const tally = (step) => {
    if (labelOf(row)) totals[labelOf(row)] += step;
    if (isUnexported(row)) totals.unexported += step;
  };
  tally(-1);
  row.decision = decision;
  tally(1);
}

function keep(row, decision) {
  assign(row, decision);
  const { label, category, term, madeIn, exported, columns } = decision;
  const fields = [label, category, term, madeIn, exported, columns];
  while (fields.at(-1) === undefined) fields.pop();
  withStorage((storage) => storage.setItem(DECISION_PREFIX + row.id, JSON.stringify(fields)));
}

/** Takes over one storage item, which another tab may just have written or removed. */
function restore(name, text) {
  if (!name?.startsWith(DECISION_PREFIX)) return;
  const id = name.slice(DECISION_PREFIX.length);
  const [label, category, term, madeIn, exported, columns] = JSON.parse(text) ?? [];
  const row = rowsById.get(id) ?? ((label || columns) && addRow(term, ...id.split("\t").slice(0, 2)));
  if (row) assign(row, text && { label, category, term, madeIn, exported: exported ?? undefined, columns });
}

function change(row, state) {
  const exported = row.decision?.exported ?? summary(stateOf(row));
  const decision = { ...row.decision, ...stateOf(row), madeIn: page.pageId, ...state };
  keep(row, { ...decision, exported: summary(decision) === exported ? undefined : exported });
}

function decide(row, state) {
  undoSteps.push([[row, stateOf(row)]]);
  change(row, state);
}

/** Takes back the last step, and returns the rows that it had changed. */
function undoStep() {
  const step = undoSteps.pop() ?? [];
  for (const [row, state] of step.toReversed()) change(row, state);
  return step.map(([row]) => row);
}

function markExported() {
  for (const row of rows.filter(isUnexported)) keep(row, { ...row.decision, exported: undefined });
}

/** Applies the records of a label file, except to rows that `isProtected`. Returns the step that undoes it. */
function applyRecords(records, madeIn, isProtected = () => false) {
  const find = rowFinder();
  const step = [];
  for (const record of records) {
    const row = find(record);
    if (isProtected(row)) continue;
    const label = record.label === false ? "no" : record.label || record.category ? "yes" : labelOf(row);
    const columns = { ...row.decision?.columns, ...record.columns };
    step.push([row, stateOf(row)]);
    keep(row, {
      label,
      category: label === "yes" ? record.category || categoryOf(row) : "",
      // Without a key, the term only says which row is meant.
      term: record.key ? record.term : termOf(row),
      madeIn,
      columns: Object.keys(columns).length ? columns : undefined,
    });
  }
  return step;
}

function loadDecisions() {
  withStorage((storage) => Object.keys(storage).forEach((name) => restore(name, storage.getItem(name))));
  // Labels that came with the page apply once, so they never undo later work.
  if (!setting(`started ${page.pageId}`)) {
    applyRecords(page.earlier, "", isUnexported);
    if (byId("unsaved").hidden) keepSetting(`started ${page.pageId}`, true);
  }
}

function forgetDecisions() {
  const isOurs = (name) => name.startsWith(DECISION_PREFIX) || name.startsWith(SETTING_PREFIX);
  withStorage((storage) => Object.keys(storage).filter(isOurs).forEach((name) => storage.removeItem(name)));
}

const categories = [];

/** Adds categories that are new. The order never changes, since it gives them their keys. */
function noteCategories(names) {
  const added = [...new Set(names)].filter((name) => name && !categories.includes(name));
  categories.push(...added);
  return added.length > 0;
}
