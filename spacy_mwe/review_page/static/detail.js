"use strict";
// The selected candidate and its evidence, and the progress in the header.

const MAX_LISTED = 40;
const CATEGORY_KEYS = 9;

function drawDetail() {
  const row = view.selected;
  byId("detail").style.visibility = row ? "" : "hidden";
  if (!row) return;
  const { counts, lines } = evidenceOf(row);
  const count = valueOf(row, "count");
  const facts = [
    isListed(row) ? `Rank ${wholeNumber(row.index + 1)}` : "From your labels; not in this list",
    count !== null && counted(count, "occurrence"),
    row.pos,
    termOf(row) !== row.term && element("span", "", "corrected from ", corpusText(row.term)),
    row !== view.rows[view.position] && element("span", "", element("kbd", "", "B"), " goes back"),
  ];
  byId("spelling").value = termOf(row);
  byId("facts").replaceChildren(...facts.filter(Boolean).map((fact) => element("span", "", fact)));
  byId("accept").ariaPressed = labelOf(row) === "yes";
  byId("reject").ariaPressed = labelOf(row) === "no";
  for (const button of byId("categories").children) button.ariaPressed = button.value === categoryOf(row);

  byId("line-count").textContent = lines.length && count > lines.length ? `${lines.length} of ${wholeNumber(count)}` : "";
  const excuse = document.readyState === "loading" ? "Loading…" : "This page has no text for it.";
  fill("concordance", lines.map(lineElement), excuse);
  fill("forms", row.forms.slice(0, MAX_LISTED).map((form, i) => formElement(form, counts[i])), "None recorded");
  for (const [name, others] of Object.entries(overlapsOf(row))) {
    byId(`${name}-count`).textContent = others.length ? wholeNumber(others.length) : "";
    fill(name, others.slice(0, MAX_LISTED).map((other) => overlapElement(other, row)), "None");
  }
  for (const button of byId("values").children) {
    button.lastChild.textContent = valueText(row, button.value) || "–";
  }
}

function fill(id, items, otherwise) {
  const tag = byId(id).matches("ul") ? "li" : "p";
  byId(id).replaceChildren(...(items.length ? items : [element(tag, "empty", otherwise)]));
}

function lineElement([before, match, after, source]) {
  const made = element(
    "div",
    match ? "line" : "line whole",
    element("span", "before", element("span", "", before)),
    element("span", "after", element("span", "", element("mark", "", match), after)),
    element("bdi", "source", shortened(source)),
  );
  made.lastChild.title = source;
  return made;
}

/** Sources differ at their ends: in a file's name, or a line number. */
const shortened = (source) => (source.length > 18 ? `…${source.slice(-16)}` : source);

function formElement(form, count) {
  const made = element("li", "", corpusText(form), element("span", "number", count ? wholeNumber(count) : ""));
  made.title = `Prefer “${form}”`;
  made.dataset.form = form;
  return made;
}

function overlapElement(row, selected) {
  const count = element("span", "number", valueText(row, "count"));
  const made = element("li", "", markOf(row), corpusText(withTilde(termOf(row), selected)), count);
  made.title = termOf(row);
  made.dataset.row = row.index;
  return made;
}

/** As in a dictionary, "~" stands for the headword. That leaves room for the words that differ. */
function withTilde(text, headword) {
  const padded = (words) => ` ${words.toLowerCase().replace(/[-.,;:!?()"]/g, " ")} `;
  const form = [headword.term, ...headword.forms].find((each) => padded(text).includes(padded(each)));
  if (!form || form.length >= text.length) return text;
  const start = padded(text).indexOf(padded(form));
  return `${text.slice(0, start)}~${text.slice(start + form.length)}`;
}

function drawCategories() {
  const buttons = categories.map((name, i) => {
    const button = element("button", "", name, i < CATEGORY_KEYS ? element("kbd", "", String(i + 1)) : "");
    button.value = name;
    return button;
  });
  byId("categories").replaceChildren(...buttons);
  fillLabelFilter();
}

function drawProgress() {
  const { yes, no, unexported } = totals;
  byId("accepted").textContent = wholeNumber(yes);
  byId("rejected").textContent = wholeNumber(no);
  byId("undecided").textContent = wholeNumber(rows.length - yes - no);
  for (const label of ["yes", "no"]) {
    byId(`bar-${label}`).style.width = totals[label] ? `max(2px, ${(100 * totals[label]) / rows.length}%)` : 0;
  }
  byId("unexported").textContent = unexported ? `${wholeNumber(unexported)} not exported` : yes + no ? "All exported" : "";
  for (const id of ["unexported", "export"]) byId(id).classList.toggle("urgent", unexported > 0);
  byId("undo").disabled = !undoSteps.length;
  document.title = `${unexported ? "• " : ""}${page.title} – Review`;
}

/** The parts that stay the same for as long as the page is open. */
function drawFixtures() {
  byId("title").textContent = page.title;
  for (const part of byId("detail").querySelectorAll("#heading, #concordance, ul")) part.dir = direction;
  document.body.dataset.direction = direction;
  for (const id of ["concordance", "spelling"]) byId(id).lang = page.lang ?? "";
  setOptions(byId("measure"), page.measures.map(({ name, title }) => [name, title]));
  for (const { name, title, sentence } of page.measures) {
    byId("glossary").append(element("dt", "", title), element("dd", "", sentence));
    if (name === "count") continue;
    const button = element("button", "", element("small", "", title), element("span"));
    byId("values").append(Object.assign(button, { value: name, title: `${title}: ${sentence}` }));
  }
}
