"use strict";
// The list of candidates. Only the rows in sight exist as elements.

const ROW_HEIGHT = 30;
const SPARE_ROWS = 4;
// How many of the coming rows stay in sight below the selected one.
const LOOKAHEAD = 4;
const SHORT_TAGS = new Map(
  Object.entries({ NOUN: "N", PROPN: "PN", ADJ: "A", VERB: "V", ADP: "P", DET: "D", ADV: "Adv", NUM: "Num" }),
);
const LABEL_WORDS = { yes: "accepted", no: "rejected", "": "undecided" };

const scroller = byId("scroller");

const isSelected = (row) => row === view.selected || view.marked.has(row);
const rowsDownToEdge = () => Math.ceil((scroller.scrollTop + scroller.clientHeight) / ROW_HEIGHT);
const markOf = (row) => element("i", `mark ${labelOf(row)}`);

function corpusText(text) {
  const made = element("bdi", "", text);
  made.lang = page.lang ?? "";
  return made;
}

function rowElement(row, position) {
  const category = categoryOf(row) && element("span", "tag", categoryOf(row));
  const made = element(
    "div",
    "row",
    element("span", "rank", isListed(row) ? String(row.index + 1) : ""),
    markOf(row),
    element("span", "term", corpusText(termOf(row)), category),
    element("span", "pattern", row.pos.split(" ").map((tag) => SHORT_TAGS.get(tag) ?? tag).join(" ")),
    element("span", "number", valueText(row, "count")),
    element("span", "number", valueText(row, view.measure)),
  );
  made.id = `row-${row.index}`;
  made.title = `${termOf(row)}\n${categoryOf(row) || tagsInWords(row.pos)}`.trim();
  made.role = "option";
  made.ariaSelected = isSelected(row);
  made.ariaLabel = `${termOf(row)}, ${LABEL_WORDS[labelOf(row)]}`;
  Object.assign(made.dataset, { position, label: labelOf(row) });
  return made;
}

// The elements in sight, under all that they show. A key press then makes only the two or three that change.
let drawn = new Map();

function drawRows() {
  const first = Math.max(Math.floor(scroller.scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
  const inSight = view.rows.slice(first, first + Math.ceil(scroller.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
  byId("rows").style.paddingTop = `${first * ROW_HEIGHT}px`;
  const wanted = new Map(
    inSight.map((row, i) => {
      const looks = [row.index, first + i, isSelected(row), view.measure, labelOf(row), categoryOf(row), termOf(row)].join();
      return [looks, drawn.get(looks) ?? rowElement(row, first + i)];
    }),
  );
  for (const [looks, stale] of drawn) if (!wanted.has(looks)) stale.remove();
  [...wanted.values()].forEach((made, i) => {
    const there = byId("rows").children[i] ?? null;
    if (there !== made) byId("rows").insertBefore(made, there);
  });
  drawn = wanted;
  scroller.setAttribute("aria-activedescendant", `row-${view.selected?.index}`);
}

function scrollToSelected() {
  const top = view.position * ROW_HEIGHT;
  const margin = Math.min(LOOKAHEAD * ROW_HEIGHT, (scroller.clientHeight - ROW_HEIGHT) / 2);
  const lowest = top + ROW_HEIGHT + margin - scroller.clientHeight;
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), top - Math.min(margin, ROW_HEIGHT));
}

/** Everything around the rows, after the filters or the order have changed. */
function drawTableFrame() {
  byId("list").style.setProperty("--row-height", `${ROW_HEIGHT}px`);
  byId("list").style.setProperty("--rank-width", `${Math.max(String(rows.length).length, 2) + 0.5}ch`);
  Object.assign(byId("rows").style, { height: `${view.rows.length * ROW_HEIGHT}px`, paddingTop: 0 });
  byId("no-rows").hidden = view.rows.length > 0;
  byId("mark-all").textContent = `All ${wholeNumber(view.rows.length)}`;
  for (const select of byId("filters").querySelectorAll("select")) select.classList.toggle("set", select.value !== "");
  for (const heading of byId("headings").children) {
    const isFalling = heading.matches(".number") !== view.isReversed;
    if (heading.dataset.sort === view.sort) heading.dataset.order = isFalling ? "down" : "up";
    else delete heading.dataset.order;
  }
  byId("headings").querySelector("[data-sort=count]").style.visibility = measures.has("count") ? "" : "hidden";
  const measure = measures.get(view.measure);
  byId("measure").hidden = !measure;
  byId("measure").value = view.measure;
  byId("measure-sentence").textContent = measure?.sentence ?? "";
  const heading = byId("headings").lastElementChild;
  Object.assign(heading, { textContent: measure?.title.split(" (")[0] ?? "", title: measure?.sentence ?? "" });
}
