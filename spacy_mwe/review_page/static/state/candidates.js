"use strict";
// The candidates that came with the page, and ways to look them up.

const page = JSON.parse(byId("candidates").textContent);
const measures = new Map(page.measures.map((measure) => [measure.name, measure]));

const rows = [];
const rowsById = new Map();
const givenColumns = new Map(Object.entries(page.columns));
const NO_CELLS = new Map();

const idOf = (term, key, pos) => [key, pos, key ? "" : term].join("\t");

/** Rows past `page.term.length` hold work on terms that this page does not list. */
function addRow(id, term, key, pos, forms) {
  const name = key || term;
  // With a space at both ends, a search for one row's words in another's stops at word boundaries.
  const words = ` ${name.toLowerCase().replaceAll("-", " ")} `;
  const row = {
    index: rows.length,
    place: rows.length,
    id,
    term,
    key,
    name,
    pos,
    forms,
    words,
    length: words.trim().split(/ +/).length,
    cells: NO_CELLS,
    unexported: NO_CELLS,
    madeIn: "",
    stored: null,
    editsElsewhere: 0,
  };
  rows.push(row);
  rowsById.set(id, row);
  return row;
}

function addRowOf(id, term) {
  const [key, pos, keyless] = id.split("\t");
  return addRow(id, term ?? (key || keyless), key, pos, []);
}

page.term.forEach((term, i) => {
  const [key, pos] = [page.key?.[i] ?? "", page.pos?.[i] ?? ""];
  let id = idOf(term, key, pos);
  // Rows that a saved list repeats each keep their own decision.
  while (rowsById.has(id)) id += "\t";
  addRow(id, term, key, pos, page.forms?.[i] ?? []);
});

const isListed = (row) => row.index < page.term.length;
const valueOf = (row, name) => measures.get(name)?.values[row.index] ?? null;

function valueText(row, name) {
  const value = valueOf(row, name);
  return value === null ? "" : measures.get(name).isWhole ? wholeNumber(value) : decimal(value);
}

const blocks = new Map();

/** The counts of a row's spellings, its example, and its concordance lines as [before, match, after, source]. */
function evidenceOf(row) {
  const number = Math.floor(row.index / page.blockRows);
  const block = byId(`evidence-${number}`);
  // The page starts while these blocks are still loading. One is whole once something follows it.
  if (!isListed(row) || !block?.nextSibling) return { counts: [], lines: [] };
  if (!blocks.has(number)) blocks.set(number, JSON.parse(block.textContent));
  const [counts, example, lines] = blocks.get(number)[row.index % page.blockRows];
  return { counts: counts ?? [], example, lines: lines ?? [] };
}

/** A cell of the label file as it came with the page. */
function givenCell(row, name) {
  if (name === "term") return row.term;
  if (name === "forms") return row.forms.join(page.labelFile.separator);
  return (name === "example" ? evidenceOf(row).example : givenColumns.get(name)?.[row.index]) ?? "";
}

/** The rows that contain this one and those that it contains, commonest first. */
function overlapsOf(row) {
  const longer = [];
  const shorter = [];
  for (const other of rows) {
    if (!isPresent(other)) continue;
    if (other.length > row.length && other.words.includes(row.words)) longer.push(other);
    else if (other.length < row.length && row.words.includes(other.words)) shorter.push(other);
  }
  const byCount = (a, b) => valueOf(b, "count") - valueOf(a, "count");
  return { longer: longer.sort(byCount), shorter: shorter.sort(byCount) };
}

/** What two spellings of one term have in common, whatever their case, hyphens and tokenization. */
function comparable(text) {
  const plain = text.normalize("NFKC").toLowerCase().replace(/[\u00ad\u200b]/g, "").replace(/[‘’ʼ]/g, "'");
  return plain.match(/[\p{L}\p{N}\p{M}_]+|[^\s\u200c\u2010-]/gu)?.join(" ") ?? "";
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
// One direction for the whole corpus, so that a Latin term in Persian text is read from the right too.
const sample = page.term.slice(0, 500);
const direction = sample.filter((term) => RIGHT_TO_LEFT.test(term)).length > sample.length / 2 ? "rtl" : "ltr";
