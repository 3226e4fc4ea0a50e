"use strict";
// Label files, written and read by the same rules as formats/lists/delimited.py.

const FORMULA = /^'*[=+\-@]/;
const ROWS_ABOVE_HEADER = 10;

function tsvCell(value) {
  // A spreadsheet would run a formula, unless an apostrophe stands before it.
  const text = String(value ?? "").replace(FORMULA, "'$&");
  return /^"|[\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function labelFileText(decided) {
  const columns = {
    term: termOf,
    // A term that came without a key needs one only once it has been corrected.
    key: (row) => (page.key || termOf(row) !== row.key ? row.key : ""),
    label: labelOf,
    category: categoryOf,
    pos: (row) => row.pos,
    count: (row) => valueOf(row, "count"),
    forms: (row) => row.forms.join(page.labelFile.separator),
    example: (row) => row.decision.columns?.example ?? evidenceOf(row).example,
  };
  const cells = new Map(Object.entries(columns));
  const others = [page.columns, ...decided.map((row) => row.decision.columns ?? {})].flatMap(Object.keys);
  for (const name of new Set(others)) {
    const cell = (row) => row.decision.columns?.[name] ?? page.columns[name]?.[row.index];
    if (!cells.has(name) && decided.some(cell)) cells.set(name, cell);
  }
  const lines = [[...cells.keys()], ...decided.map((row) => [...cells.values()].map((cell) => cell(row)))];
  return lines.map((line) => `${line.map(tsvCell).join("\t")}\n`).join("");
}

function decoded(bytes) {
  const mark = (bytes[0] << 8) | bytes[1];
  try {
    const encoding = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[mark] ?? "utf-8";
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not Unicode text. Save it as “CSV UTF-8”, or give it to spacy-mwe review --labels.");
  }
}

/** The cells of each line. A quotation mark that does not enclose a whole cell is part of the text. */
function gridOf(text, separator) {
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)"|([^${separator}\\n]*))(${separator}|\\n|$)`, "gy");
  const grid = [[]];
  for (const [, quoted, plain, end] of text.matchAll(cell)) {
    const value = (quoted?.replaceAll('""', '"') ?? plain).trim();
    grid.at(-1).push(value.startsWith("'") && FORMULA.test(value) ? value.slice(1) : value);
    if (end === "\n") grid.push([]);
  }
  return grid;
}

function columnName(heading, place) {
  const ours = page.labelFile.headings[heading.toLowerCase().replace(/[ :?*]+$/, "")];
  return typeof ours === "string" ? ours : heading || `column ${place + 1}`;
}

/** The decisions in a TSV or CSV file, in the form of `page.earlier`. Throws if any row is unclear. */
function recordsOf(bytes) {
  const text = decoded(bytes).replace(/\r\n?/g, "\n");
  for (const separator of ["\t", ";", ","]) {
    const grid = gridOf(text, separator);
    const top = grid.slice(0, ROWS_ABOVE_HEADER + 1).map((cells) => cells.map(columnName));
    const header = top.findIndex((names) => names.includes("term") && names.includes("label"));
    if (header < 0) continue;
    return grid.flatMap((cells, line) => {
      const record = Object.fromEntries(top[header].map((name, i) => [name, cells[i] ?? ""]));
      return line > header && cells.some(Boolean) ? checked(record, line + 1) : [];
    });
  }
  throw new Error("it has no columns called “term” and “label”.");
}

function checked(record, line) {
  const { yes, no, separator } = page.labelFile;
  const word = record.label.toLowerCase();
  const label = yes.includes(word) ? true : no.includes(word) ? false : null;
  const term = record.term || record.key;
  if (word && label === null) throw new Error(`line ${line} has the label “${record.label}”, not yes, no or empty.`);
  if (!term) throw new Error(`line ${line} has no term.`);
  const forms = record.forms ? record.forms.split(separator) : [];
  const isCorrected = forms.length > 0 && !forms.includes(term);
  const ours = ["term", "key", "label", "category", "pos", "forms", "example", ...page.labelFile.computed];
  const cells = Object.entries(record).filter(([name, cell]) => cell && !ours.includes(name));
  const hasWork = label !== null || record.category || isCorrected || cells.some(([name]) => name !== "flexibility");
  return hasWork ? [{ ...record, term, label, forms, columns: Object.fromEntries(cells) }] : [];
}
