"use strict";
// The selected candidate and its evidence, and the progress in the header.

const MAX_LISTED = 40;
const CATEGORY_KEYS = 9;

/** All that changes with a decision. */
function drawWork() {
  drawRows();
  drawProgress();
  byId("mark-range").ariaPressed = view.anchor !== null;
  byId("mark-all").ariaPressed = view.marked.size > 0 && view.anchor === null;
  const row = view.selected;
  byId("detail").style.visibility = row ? "" : "hidden";
  if (!row) return;
  drawFields();
  drawTranslations(row);
  byId("facts").replaceChildren(...factsOf(row).filter(Boolean).map((fact) => element("span", "", fact)));
  const shown = view.marked.size ? [...view.marked] : [row];
  byId("accept").ariaPressed = shown.every((each) => labelOf(each) === "yes");
  byId("reject").ariaPressed = shown.every((each) => labelOf(each) === "no");
  for (const button of byId("categories").children) button.ariaPressed = shown.every((each) => categoryOf(each) === button.value);
  byId("withdraw").disabled = shown.every(isOpen);
  byId("back").disabled = !isVisiting() && !view.position;
}

function factsOf(row) {
  if (view.marked.size) return [element("b", "", `${wholeNumber(view.marked.size)} selected, to be decided together`)];
  const count = valueOf(row, "count");
  return [
    isListed(row) ? `Rank ${wholeNumber(row.index + 1)}` : "Yours; not in this list",
    count !== null && counted(count, "occurrence"),
    cellOf(row, "kind") === "name" && "a name",
    tagsInWords(row.pos),
    isListed(row) && termOf(row) !== row.term && element("span", "", "corrected from ", corpusText(row.term)),
  ];
}

function drawEvidence() {
  const row = view.selected;
  if (!row) return;
  const { counts, lines } = evidenceOf(row);
  const count = valueOf(row, "count");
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

function lineElement([before, match, after, source, other]) {
  const made = element(
    "div",
    match ? "line" : "line whole",
    element("span", "before", element("span", "", before)),
    element("span", "after", element("span", "", element("mark", "", match), after)),
    element("bdi", "source", shortened(source)),
  );
  made.lastChild.title = source;
  if (other) made.append(otherSideElement(other, view.selected));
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
    const button = element("button", "", element("span", "", name), i < CATEGORY_KEYS ? element("kbd", "", String(i + 1)) : "");
    return Object.assign(button, { value: name, title: name });
  });
  byId("categories").replaceChildren(...buttons);
  fillLabelFilter();
}

function drawProgress() {
  const { yes, no, unexported, unlisted } = totals;
  byId("accepted").textContent = wholeNumber(yes);
  byId("rejected").textContent = wholeNumber(no);
  byId("undecided").textContent = wholeNumber(page.term.length + unlisted - yes - no);
  for (const label of ["yes", "no"]) {
    byId(`bar-${label}`).style.width = totals[label] ? `max(2px, ${(100 * totals[label]) / rows.length}%)` : 0;
  }
  byId("unexported").textContent = unexported ? `${wholeNumber(unexported)} not exported` : yes + no ? "All exported" : "";
  for (const id of ["unexported", "export"]) byId(id).classList.toggle("urgent", unexported > 0);
  byId("undo").disabled = !undoSteps.length;
  byId("redo").disabled = !redoSteps.length;
  document.title = `${unexported ? "• " : ""}${page.title} – Review`;
}

/** The parts that stay the same for as long as the page is open. */
function drawFixtures() {
  byId("title").textContent = page.title;
  // Help has commands to copy, in which a shell must find nothing to run.
  const plain = (text, otherwise) => (/^[\p{L}\p{N}][\p{L}\p{N} ._-]*$/u.test(text ?? "") ? text : otherwise);
  byId("language").textContent = plain(page.lang, "en");
  byId("learning").checked = learning.isOn;
  for (const name of document.querySelectorAll(".file-name")) name.textContent = plain(page.fileName, "FILE");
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
