"use strict";
// Connects keys and the mouse to the actions, and starts the page.

const pageRows = () => Math.floor(scroller.clientHeight / ROW_HEIGHT) - 1;
const showHelp = () => showDialog("help");

function typeIn(field) {
  field.focus();
  if (field.matches("input")) field.select();
}

const keyMap = (pairs) => new Map(pairs.flatMap(([keys, action]) => keys.split(",").map((key) => [key, action])));

// Each gives a position. With Shift, the rows on the way are selected.
const MOVES = keyMap([
  ["j,arrowdown", () => view.position + 1],
  ["k,arrowup", () => view.position - 1],
  ["pagedown", () => view.position + pageRows()],
  ["pageup", () => view.position - pageRows()],
  ["home", () => 0],
  ["end", () => Infinity],
]);
// Only Space repeats while it is held down.
const COMMANDS = keyMap([
  ["a,y,arrowright", accept],
  ["r,n,arrowleft", reject],
  ["0,backspace,delete", withdraw],
  ...Array.from({ length: CATEGORY_KEYS }, (_, i) => [`${i + 1}`, () => categories[i] && setLabel("yes", categories[i])]),
  ["u,z,ctrl z", ({ shiftKey }) => (shiftKey ? redo() : undo())],
  ["ctrl y", redo],
  [" ", skip],
  ["b", goBack],
  ["escape", escape],
  ["ctrl a", markAll],
  ["e", () => typeIn(byId("spelling"))],
  ["d", () => typeIn(byId("definition"))],
  ["o", () => typeIn(byId("note"))],
  ["t", () => typeIn(byId("translation"))],
  ["c", () => typeIn(byId("new-category"))],
  ["i", addTerm],
  ["/", () => typeIn(filters.search)],
  ["?", showHelp],
  ["ctrl s", exportLabels],
]);

/** Where a layout has no Latin letters, or has accents on its number row, a key is known by its place. */
function keyName({ key, code, ctrlKey, metaKey }) {
  const [, letter, digit] = code.match(/^(?:Key(.)|Digit(.))$/) ?? [];
  const name = /^[a-z\d/?]$/i.test(key) ? key : (letter ?? digit ?? key);
  return (ctrlKey || metaKey ? "ctrl " : "") + name.toLowerCase();
}

function onKey(event) {
  const { target } = event;
  const name = keyName(event);
  if (event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  if (target.matches("input, select, textarea") && name !== "ctrl s") return onKeyInField(event, name);
  if (target.matches("button") && name === " ") return;
  if (!MOVES.has(name) && !COMMANDS.has(name)) return;
  event.preventDefault();
  if (MOVES.has(name)) (event.shiftKey ? extendTo : moveTo)(MOVES.get(name)());
  else if (!event.repeat || name === " ") COMMANDS.get(name)(event);
}

function onKeyInField(event, name) {
  const { target, shiftKey } = event;
  const isDone = name === "enter" ? !shiftKey && !target.matches("select") : name === "arrowdown" && target === filters.search;
  if (!isDone && name !== "escape") return;
  event.preventDefault();
  if (target === byId("new-category")) {
    if (isDone && tidied(target.value)) accept();
    target.value = "";
  } else if (!isDone && target === filters.search) clearSearch();
  else if (!isDone) dropDraft();
  scroller.focus();
}

/** Calls `action` with the element under `id` that matches `selector` and was clicked, and the event. */
function onClick(id, action, selector = "*") {
  byId(id).addEventListener("click", (event) => {
    const target = event.target.closest(selector);
    if (target) action(target, event);
  });
}

/** The second half of a double click would decide a candidate that the user has not seen. */
const onSingleClick = (id, action, selector) => onClick(id, (target, { detail }) => detail < 2 && action(target), selector);

function connectButtons() {
  for (const [id, action] of Object.entries({ accept, reject, withdraw })) onSingleClick(id, action);
  onSingleClick("categories", (button) => setLabel("yes", button.value), "button");
  const buttons = {
    skip,
    undo,
    redo,
    forget,
    back: goBack,
    edit: COMMANDS.get("e"),
    export: exportLabels,
    import: () => byId("import-file").click(),
    "show-help": showHelp,
    "add-term": addTerm,
    "mark-range": startRange,
    "mark-all": markAll,
    "edit-categories": editCategories,
  };
  for (const [id, action] of Object.entries(buttons)) onClick(id, action);
  onClick("headings", (button) => sortBy(button.dataset.sort), "button");
  onClick("values", (button) => sortBy("measure", button.value), "button");
  onClick("forms", (item) => setCell(view.selected, "term", item.dataset.form), "[data-form]");
  onClick("translations", (button) => setCell(view.selected, "translation", button.value), "button");
  onSingleClick("related", (item) => select(rows[item.dataset.row]), "[data-row]");
  onClick("concordance", (line) => getSelection().isCollapsed && line.classList.toggle("whole"), ".line");
  const onRow = (row, { shiftKey }) => {
    const endsRange = shiftKey || (view.anchor !== null && !view.marked.size);
    (endsRange ? extendTo : moveTo)(Number(row.dataset.position));
  };
  onClick("rows", onRow, ".row");
}

/** After a choice with the mouse, the keys must go on working. */
function connectFocus() {
  let isByMouse = false;
  const release = (selector) => () => isByMouse && document.activeElement.matches(selector) && scroller.focus();
  addEventListener("pointerdown", () => (isByMouse = true));
  addEventListener("keydown", () => (isByMouse = false));
  addEventListener("change", release("select, [type=checkbox]"));
  // A button that was redrawn has left the focus on the body.
  addEventListener("click", release("button, body"));
  for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", () => scroller.focus());
}

function connectFields() {
  for (const field of cellFields) {
    field.addEventListener("input", noteTyping);
    field.addEventListener("blur", saveDraft);
  }
  // On a touch screen, a button does not take the focus from a field.
  addEventListener("click", ({ target }) => target !== draft?.field && saveDraft(), { capture: true });
  addEventListener("pagehide", saveTyping);
  byId("filters").addEventListener("input", refilter);
  byId("measure").addEventListener("change", ({ target }) => sortBy("measure", target.value));
  byId("learning").addEventListener("change", ({ target }) => switchLearning(target.checked));
  byId("import-file").addEventListener("change", async ({ target }) => {
    const [file] = target.files;
    if (file) await importLabels(file);
    target.value = "";
  });
}

function connectDrawing() {
  scroller.addEventListener("scroll", drawRows);
  new ResizeObserver(drawRows).observe(scroller);
  byId("figure").addEventListener("change", drawPlot);
  canvas.addEventListener("click", (event) => rowNear(event) && select(rowNear(event)));
  canvas.addEventListener("pointermove", (event) => {
    const row = rowNear(event);
    canvas.title = row ? termOf(row) : "";
  });
  new ResizeObserver(drawPlot).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawPlot);
}

function connectOtherTabs() {
  let pending;
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(WORK_PREFIX)) refresh(key.slice(WORK_PREFIX.length));
    else if (key !== SETTING_PREFIX + CATEGORY_SETTING) return;
    clearTimeout(pending);
    pending = setTimeout(drawChanges, 100);
  });
  addEventListener("beforeunload", (event) => totals.unexported && !byId("unsaved").hidden && event.preventDefault());
}

function drawUntilLoaded() {
  const retry = () => byId("concordance").querySelector(".line") || drawEvidence();
  const timer = setInterval(retry, 100);
  addEventListener("DOMContentLoaded", () => {
    clearInterval(timer);
    retry();
  });
}

drawFixtures();
fillPlotAxes();
refreshAll();
refreshCategories();
addEventListener("keydown", onKey);
for (const connect of [connectButtons, connectFocus, connectFields, connectDrawing, connectOtherTabs]) connect();
scroller.focus();
takeInEarlierLabels(setting(`place ${page.pageId}`) ?? { isOpen: true });
drawUntilLoaded();
