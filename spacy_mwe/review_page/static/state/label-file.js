"use strict";
// Label files, written and read by the same rules as formats/lists/delimited.py.

const FORMULA = /^'*[=+\-@]/;
const ROWS_ABOVE_HEADER = 10;

function tsvCell(value) {
  // A spreadsheet would run a formula, unless an apostrophe stands before it.
  const text = String(value ?? "").replace(FORMULA, "'$&");
  return /^"|[\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function labelFileText(worked) {
  const computed = new Map([
    // A term that came without a key needs one only once it has been corrected.
    ["key", (row) => row.key || (termOf(row) === row.term ? "" : row.term)],
    ["pos", (row) => row.pos],
    ["count", (row) => valueOf(row, "count")],
  ]);
  const given = [...givenColumns.keys()].filter((name) => worked.some((row) => givenCell(row, name)));
  const names = [...new Set([...page.labelFile.exported, ...given, ...worked.flatMap((row) => [...row.cells.keys()])])];
  const cellsOf = (row) => names.map((name) => (computed.has(name) ? computed.get(name)(row) : cellOf(row, name)));
  const text = [names, ...worked.map(cellsOf)].map((line) => `${line.map(tsvCell).join("\t")}\n`).join("");
  // Excel reads UTF-8 only after a byte order mark, and plain ASCII is better off without one.
  return /[^\0-\x7f]/.test(text) ? `\ufeff${text}` : text;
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

/** A TSV or CSV file, in the form of those in `page.earlier`. Throws if any row is unclear. */
function labelFileOf(bytes) {
  const text = decoded(bytes).replace(/\r\n?/g, "\n");
  for (const separator of ["\t", ";", ","]) {
    const grid = gridOf(text, separator);
    const top = grid.slice(0, ROWS_ABOVE_HEADER + 1).map((cells) => cells.map(columnName));
    const header = top.findIndex((names) => names.includes("term") && names.includes("label"));
    if (header < 0) continue;
    const names = top[header];
    const isExport = page.labelFile.exported.every((name) => names.includes(name)) && !names.includes("score");
    const records = grid.flatMap((cells, line) => {
      const named = new Map(names.map((name, i) => [name, cells[i] ?? ""]));
      return line > header && cells.some(Boolean) ? [recordOf(named, line + 1, isExport)] : [];
    });
    return { isExport, records };
  }
  throw new Error("it has no columns called “term” and “label”.");
}

function decisionCells(named, line, isExport) {
  const { yes, no } = page.labelFile;
  const [word, category] = [named.get("label").toLowerCase(), named.get("category") ?? ""];
  if (no.includes(word)) return [["label", "no"], ["category", ""]];
  if (word && !yes.includes(word)) throw new Error(`line ${line} has the label “${named.get("label")}”, not yes, no or empty.`);
  return [["label", word || category ? "yes" : ""], ["category", category]].filter(([, cell]) => cell || isExport);
}

function recordOf(named, line, isExport) {
  const { described, computed } = page.labelFile;
  const [key, pos] = ["key", "pos"].map((name) => named.get(name) ?? "");
  const term = tidied(named.get("term")) || key;
  if (!term) throw new Error(`line ${line} has no term.`);
  const others = [...named].filter(([name]) => !["term", "key", "pos", "label", "category", ...computed].includes(name));
  const cells = [
    ...decisionCells(named, line, isExport),
    ...others.filter(([name, cell]) => cell || (isExport && !described.includes(name))),
  ];
  const byProgram = [...described, "flexibility", ...(named.has("checksum") ? ["definition"] : [])];
  return { term, key, pos, cells, isWork: cells.some(([name]) => !byProgram.includes(name)) };
}
