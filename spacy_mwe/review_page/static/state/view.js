"use strict";
// Which rows are listed, in what order, and which one is selected.
//
// A decision never moves a row that is in sight.

const filters = byId("filters").elements;
const view = {
  rows: [],
  position: 0,
  // Usually rows[position]. It differs during a visit to another candidate.
  selected: null,
  // The rows that are decided together, and the position at which their range began.
  marked: new Set(),
  anchor: null,
  sort: "rank",
  isReversed: false,
  measure: ["score", "pmi", ...measures.keys()].find((name) => measures.has(name)),
};

const withoutAccents = (text) => text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f\u064b-\u0652]/g, "");
const searchable = (text) => withoutAccents(text).replace(/[\s-]+/g, " ");

function hasText(row, query) {
  row.searchText ??= searchable([row.name, row.term, ...row.forms].join("\0"));
  return row.searchText.includes(query) || (termOf(row) !== row.term && searchable(termOf(row)).includes(query));
}

const LABEL_FILTERS = {
  undecided: isOpen,
  yes: (row) => labelOf(row) === "yes",
  no: (row) => labelOf(row) === "no",
  unexported: isUnexported,
};

function matchingRows() {
  const { search, label, kind, words, pattern, least, most } = filters;
  const query = searchable(search.value.trim());
  const tests = [
    isPresent,
    query && ((row) => hasText(row, query)),
    label.value && (LABEL_FILTERS[label.value] ?? ((row) => `category ${categoryOf(row)}` === label.value)),
    kind.value && ((row) => cellOf(row, "kind") === kind.value),
    words.value && ((row) => row.length === Number(words.value)),
    pattern.value && ((row) => row.pos === pattern.value),
    least.value && ((row) => valueOf(row, "count") >= least.valueAsNumber),
    most.value && ((row) => valueOf(row, "count") <= most.valueAsNumber),
  ].filter(Boolean);
  return rows.filter((row) => tests.every((test) => test(row)));
}

function comparison() {
  const sign = view.isReversed ? -1 : 1;
  const byText = (text, compare) => (a, b) => sign * compare(text(a), text(b));
  if (view.sort === "rank") return (a, b) => sign * byPlace(a, b);
  if (view.sort === "term") return byText(termOf, new Intl.Collator(page.lang?.match(/^[a-z]{2,3}/)?.[0]).compare);
  const plainly = (a, b) => (a > b) - (a < b);
  if (view.sort === "pos") return byText((row) => row.pos, plainly);
  if (view.sort === "label") return byText((row) => ["yes", "no", ""].indexOf(labelOf(row)) + categoryOf(row), plainly);
  const values = measures.get(view.sort === "count" ? "count" : view.measure)?.values ?? [];
  return ({ index: a }, { index: b }) => (values[a] == null) - (values[b] == null) || sign * (values[b] - values[a]);
}

/** Lists the rows again. The place is `wanted` or the first that follows it. A search prefers an exact hit, or an undecided one. */
function rebuildView(wanted) {
  const compare = comparison();
  view.rows = matchingRows().sort(compare);
  const query = searchable(filters.search.value.trim());
  const choices = query
    ? [(row) => searchable(termOf(row)) === query, (row) => row === wanted, isOpen]
    : [(row) => row === wanted, (row) => wanted && compare(row, wanted) > 0];
  view.position = choices.reduce((found, test) => (found < 0 ? view.rows.findIndex(test) : found), -1);
  view.position = Math.max(view.position, 0);
}

const tagsInWords = (pos) => pos.split(" ").map((tag) => (Object.hasOwn(page.tags, tag) ? page.tags[tag] : tag)).join(" + ");

const viewSettings = () => ({
  order: { sort: view.sort, isReversed: view.isReversed, measure: view.measure },
  chosen: [...filters].map((control) => control.value),
});

function restoreView({ order, chosen }) {
  Object.assign(view, order);
  [...filters].forEach((control, number) => (control.value = chosen[number]));
}

function fillFilters() {
  const tallied = (name) => {
    const counts = new Map();
    for (const row of rows) counts.set(row[name], (counts.get(row[name]) ?? 0) + 1);
    return [...counts].filter(([value]) => value);
  };
  const lengths = tallied("length").sort(([a], [b]) => a - b);
  const patterns = tallied("pos").sort(([, a], [, b]) => b - a);
  setOptions(filters.words, [["", "Any length"], ...lengths.map(([n]) => [String(n), counted(n, "word")])]);
  setOptions(filters.pattern, [
    ["", "Any pattern"],
    // A corpus can have thousands, and a menu of that length is slow to make and of no use.
    ...patterns.slice(0, 300).map(([pos, count]) => [pos, `${tagsInWords(pos)} (${wholeNumber(count)})`]),
  ]);
  filters.kind.hidden = !givenColumns.get("kind")?.includes("name");
  filters.pattern.hidden = !patterns.length;
  byId("count-range").hidden = !measures.has("count");
  byId("list").classList.toggle("untagged", !patterns.length);
}

function fillLabelFilter() {
  setOptions(filters.label, [
    ["", "Any label"],
    ["undecided", "Undecided"],
    ["yes", "Accepted"],
    ["no", "Rejected"],
    ["unexported", "Not exported"],
    ...categories.map((name) => [`category ${name}`, name]),
  ]);
}
