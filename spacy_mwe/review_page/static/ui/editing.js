"use strict";
// The fields in which the user writes. What is typed belongs to the row that was selected at the time.

const cellFields = [...document.querySelectorAll("[data-cell]")];
let draft = null;

function noteTyping({ target }) {
  if (draft?.field !== target) saveDraft();
  draft ??= { row: view.selected, field: target };
}

function saveDraft() {
  if (!draft) return;
  const { row, field } = draft;
  draft = null;
  setCell(row, field.dataset.cell, field.value);
}

function dropDraft() {
  draft = null;
  drawWork();
}

/** An empty spelling brings back the original. */
function setCell(row, name, text) {
  const cell = name === "term" ? tidied(text) || row.term : text.trim();
  change([[row, [[name, cell], ...(name === "translation" ? cellsBeside(row, cell) : [])]]]);
  drawWork();
}

function drawFields() {
  for (const field of cellFields.filter((each) => each !== draft?.field)) {
    const text = cellOf(view.selected, field.dataset.cell);
    if (field.value !== text) field.value = text;
  }
}

/** The category in its field, which is then emptied, or undefined. */
function takeTypedCategory() {
  const name = tidied(byId("new-category").value);
  byId("new-category").value = "";
  if (!name) return undefined;
  const category = addCategory(name);
  drawCategories();
  return category;
}

/** Before an export, and when the page is left. A typed category is kept for an accepted term, and decides no other. */
function saveTyping() {
  saveDraft();
  const row = view.selected;
  if (row && labelOf(row) === "yes" && !view.marked.size) change([[row, decision(row, "yes", takeTypedCategory())]]);
}
