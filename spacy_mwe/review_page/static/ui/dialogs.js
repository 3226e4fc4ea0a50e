"use strict";
// The dialogs for conflicts, new terms and categories.

/** Resolves to the value of the button that closed it, or to "" after Esc. */
function showDialog(id) {
  const dialog = byId(id);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((done) => dialog.addEventListener("close", () => done(dialog.returnValue), { once: true }));
}

function conflictElement([row, cells], number) {
  const [[name]] = cells;
  const inWords = (valueOf) =>
    isDecision([name]) ? [LABEL_WORDS[valueOf("label")], valueOf("category")].filter(Boolean).join(", ") : valueOf(name);
  const choice = (value, text, remark = "") => {
    const radio = Object.assign(element("input"), { type: "radio", name: `conflict-${number}`, value, checked: value === "mine" });
    return element("td", "", element("label", "", radio, text ? corpusText(text) : element("i", "empty", "empty"), remark));
  };
  const isNew = cells.some(([each]) => row.unexported.has(each));
  return element(
    "tr",
    "",
    element("th", "", corpusText(termOf(row))),
    element("td", "empty", isDecision([name]) ? "decision" : name === "term" ? "spelling" : name),
    choice("mine", inWords((each) => cellOf(row, each)), isNew ? element("small", "", "not exported") : ""),
    choice("theirs", inWords((each) => new Map(cells).get(each) ?? cellOf(row, each))),
  );
}

/** Resolves to the conflicts in which the file is to win. */
async function askAbout(conflicts, source) {
  byId("conflict-summary").textContent = `Your work differs from ${source} in ${counted(conflicts.length, "place")}.`;
  const list = byId("conflict-list");
  list.replaceChildren();
  conflicts.forEach((conflict, number) => list.append(conflictElement(conflict, number)));
  const answer = await showDialog("conflicts");
  const isTicked = [...list.querySelectorAll("[value=theirs]")].map((radio) => radio.checked);
  return conflicts.filter((_, number) => answer === "all" || (answer === "ticked" && isTicked[number]));
}

async function addTerm() {
  byId("new-term").value = filters.search.value;
  const term = (await showDialog("adding")) === "add" && tidied(byId("new-term").value);
  if (!term) return;
  refreshAll();
  const known = rowsBy(spellingsOf).get(comparable(term))?.[0];
  const row = known ?? unlistedRow({ term, key: "", pos: "" });
  if (!known) change([[row, decision(row, "yes")]]);
  drawChanges();
  select(row);
  say(known ? "The list has it already. Here it is." : "Added at the end of the list, and accepted.");
}

function drawCategoryEditor() {
  const rename = (old, name) => {
    renameCategory(old, name);
    drawCategoryEditor();
    drawChanges();
  };
  const items = categories.map((name) => {
    const field = Object.assign(element("input"), { value: name, ariaLabel: `Name of ${name}` });
    const remove = Object.assign(element("button", "", "Delete"), { type: "button", ariaLabel: `Delete ${name}` });
    // Redrawing at once would take away the button whose click made the field lose its focus.
    field.addEventListener("change", () => {
      if (tidied(field.value)) renameCategory(name, tidied(field.value));
      field.value = name = knownCategory(tidied(field.value) || name);
      drawChanges();
    });
    remove.addEventListener("click", ({ detail }) => detail < 2 && rename(name, ""));
    const uses = rows.filter((row) => categoryOf(row) === name).length;
    return element("li", "", field, element("span", "empty", counted(uses, "term")), remove);
  });
  byId("category-list").replaceChildren(...items);
}

function editCategories() {
  drawCategoryEditor();
  showDialog("category-editor");
}
