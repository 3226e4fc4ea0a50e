"use strict";
// Connects keys and the mouse to the actions, and starts the page.

const pageRows = () => Math.floor(scroller.clientHeight / ROW_HEIGHT) - 1;
const showHelp = () => byId("help").showModal();

function typeIn(input) {
  input.focus();
  input.select();
}

const keyMap = (pairs) => new Map(pairs.flatMap(([keys, action]) => keys.split(",").map((key) => [key, action])));

const MOVES = keyMap([
  ["j,arrowdown", () => moveTo(view.position + 1)],
  ["k,arrowup", () => moveTo(view.position - 1)],
  ["pagedown", () => moveTo(view.position + pageRows())],
  ["pageup", () => moveTo(view.position - pageRows())],
  ["home", () => moveTo(0)],
  ["end", () => moveTo(Infinity)],
  ["b,escape", () => moveTo(view.position)],
  [" ", skip],
]);
// These do not repeat while the key is held down.
const COMMANDS = keyMap([
  ["a,y,arrowright", accept],
  ["r,n,arrowleft", reject],
  ["0,backspace,delete", () => setLabel("")],
  ...Array.from({ length: CATEGORY_KEYS }, (_, i) => [`${i + 1}`, () => categories[i] && setLabel("yes", categories[i])]),
  ["u,z,ctrl z", undo],
  ["e", () => typeIn(byId("spelling"))],
  ["c", () => typeIn(byId("new-category"))],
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
  if (event.altKey || event.isComposing || byId("help").open) return;
  if (target.matches("input, select") && name !== "ctrl s") return onKeyInField(event, name);
  if (target.matches("button") && name === " ") return;
  if (!MOVES.has(name) && !COMMANDS.has(name)) return;
  event.preventDefault();
  if (MOVES.has(name)) MOVES.get(name)();
  else if (!event.repeat) COMMANDS.get(name)();
}

function onKeyInField(event, name) {
  const { target } = event;
  if (name === "escape") {
    if (target === byId("spelling")) drawDetail();
    if (target === filters.search && target.value) {
      target.value = "";
      relist(view.selected);
    }
  } else if (name === "enter" && target === byId("new-category")) addCategory(target.value);
  else if (!(name === "enter" && target.matches("input")) && !(name === "arrowdown" && target === filters.search)) return;
  event.preventDefault();
  scroller.focus();
}

/** Calls `action` with the element under `id` that matches `selector` and was clicked. */
function onClick(id, action, selector = "*") {
  byId(id).addEventListener("click", ({ target }) => target.closest(selector) && action(target.closest(selector)));
}

function connect() {
  addEventListener("keydown", onKey);
  const buttons = { accept, reject, skip, undo, forget, export: exportLabels, "show-help": showHelp };
  for (const [id, action] of Object.entries(buttons)) onClick(id, action);
  onClick("edit", COMMANDS.get("e"));
  onClick("import", () => byId("import-file").click());
  onClick("categories", (button) => setLabel("yes", button.value), "button");
  onClick("headings", (button) => sortBy(button.dataset.sort), "button");
  onClick("values", (button) => sortBy("measure", button.value), "button");
  onClick("forms", (item) => correctSpelling(item.dataset.form), "[data-form]");
  onClick("related", (item) => select(rows[item.dataset.row]), "[data-row]");
  onClick("concordance", (line) => getSelection().isCollapsed && line.classList.toggle("whole"), ".line");
  onClick("rows", (row) => moveTo(Number(row.dataset.position)), ".row");

  // After a choice with the mouse, the keys must go on working.
  let isByMouse = false;
  addEventListener("pointerdown", () => (isByMouse = true));
  addEventListener("keydown", () => (isByMouse = false));
  addEventListener("change", ({ target }) => isByMouse && target.matches("select") && scroller.focus());
  addEventListener("click", () => isByMouse && document.activeElement.matches("button") && scroller.focus());
  byId("help").addEventListener("close", () => scroller.focus());

  byId("spelling").addEventListener("blur", ({ target }) => {
    if (target.value !== termOf(view.selected)) correctSpelling(target.value);
  });
  byId("new-category").addEventListener("blur", ({ target }) => (target.value = ""));
  byId("filters").addEventListener("input", () => relist());
  byId("measure").addEventListener("change", ({ target }) => sortBy("measure", target.value));
  byId("import-file").addEventListener("change", async ({ target }) => {
    for (const file of target.files) await importLabels(file);
    target.value = "";
  });
  scroller.addEventListener("scroll", drawRows);
  new ResizeObserver(drawRows).observe(scroller);

  byId("figure").addEventListener("change", drawPlot);
  canvas.addEventListener("click", (event) => rowNear(event) && goTo(rowNear(event)));
  canvas.addEventListener("pointermove", (event) => {
    const row = rowNear(event);
    canvas.title = row ? termOf(row) : "";
  });
  new ResizeObserver(drawPlot).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawPlot);

  let pending;
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(DECISION_PREFIX)) return;
    restore(key, newValue);
    clearTimeout(pending);
    pending = setTimeout(() => takeInDecisions(view.selected), 100);
  });
  addEventListener("beforeunload", (event) => totals.unexported && !byId("unsaved").hidden && event.preventDefault());
}

function drawUntilLoaded() {
  const isWaiting = () => !byId("concordance").querySelector(".line") && document.activeElement !== byId("spelling");
  const retry = () => isWaiting() && drawDetail();
  const timer = setInterval(retry, 100);
  addEventListener("DOMContentLoaded", () => {
    clearInterval(timer);
    retry();
  });
}

drawFixtures();
fillPlotAxes();
loadDecisions();
connect();
takeInDecisions(rowsById.get(setting(`place ${page.pageId}`)));
scroller.focus();
drawUntilLoaded();
