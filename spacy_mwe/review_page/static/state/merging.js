"use strict";
// What label files would change. A file is { isExport, records }, and a record { term, key, pos, cells, isWork }.

function rowsBy(namesOf) {
  const found = new Map();
  for (const row of rows.filter(isPresent)) {
    for (const name of new Set(namesOf(row))) found.get(name)?.push(row) ?? found.set(name, [row]);
  }
  return found;
}

const spellingsOf = (row) => [row.name, row.term, termOf(row), ...row.forms].map(comparable);

/** The row of each record that has one. Only a record without a key goes by its spelling. */
function rowsOfRecords(records) {
  const byName = rowsBy((row) => [row.name]);
  const named = ({ key, term }) => byName.get(key || term) ?? [];
  let bySpelling;
  const searches = [
    (record) => named(record).filter((row) => row.pos === record.pos),
    (record) => (record.pos && page.isKeyedByTags ? [] : named(record)),
    (record) => (record.key ? [] : ((bySpelling ??= rowsBy(spellingsOf)).get(comparable(record.term)) ?? [])),
  ];
  const [found, taken] = [new Map(), new Set()];
  for (const search of searches) {
    for (const record of records.filter((each) => !found.has(each))) {
      const options = search(record);
      // A saved list may repeat a term, with other cells beside it.
      const likeness = (row) => record.cells.filter(([name, cell]) => cell && cell === givenCell(row, name)).length;
      const free = options.filter((row) => !taken.has(row)).sort((a, b) => likeness(b) - likeness(a));
      const row = free[0] ?? (search === searches[0] ? options.at(-1) : undefined);
      if (row) taken.add(found.set(record, row).get(record));
    }
  }
  return found;
}

function unlistedRow({ term, key, pos }) {
  const id = idOf(term, key, pos);
  return rowsById.get(id) ?? addRowOf(id);
}

/** A page's export says of each cell what it is. Any other table says nothing by the cells that it came with. */
function statedCells({ term, key, cells, isWork }, row, isExport) {
  // Without a key, the term only says which row is meant.
  const all = key || term === row.name ? [["term", term], ...cells] : cells;
  const stated = all.filter(([name]) => (isWork ? name !== "forms" || !isListed(row) : ["term", "definition"].includes(name)));
  return stated.filter(([name, cell]) => isExport || name === "category" || cell !== givenCell(row, name));
}

/** For each row, the cells that the files give it. Later files win. */
function proposedCells(files) {
  const proposed = new Map();
  for (const { records, isExport } of files) {
    const found = rowsOfRecords(records);
    for (const record of records.filter((each) => each.isWork || found.has(each))) {
      const row = found.get(record) ?? unlistedRow(record);
      const cells = statedCells(record, row, isExport);
      if (cells.length) proposed.set(row, new Map([...(proposed.get(row) ?? []), ...cells]));
    }
  }
  return proposed;
}

const isDecision = ([name]) => name === "label" || name === "category";

/** The edits that the files ask for: `free` ones, and `conflicts`, which would overwrite the user's work. */
function editsOf(files) {
  refreshAll();
  const [free, conflicts] = [[], []];
  const proposed = proposedCells(files);
  for (const [row, all] of proposed) {
    const groups = [[...all].filter(isDecision), ...[...all].filter((cell) => !isDecision(cell)).map((cell) => [cell])];
    const [harmless, overwriting] = [[], []];
    for (const cells of groups) {
      const differing = cells.filter(([name, cell]) => cell !== cellOf(row, name));
      if (differing.length) (differing.some(([name]) => row.cells.has(name)) ? overwriting : harmless).push(cells);
    }
    if (harmless.length) free.push([row, harmless.flat()]);
    conflicts.push(...overwriting.map((cells) => [row, cells]));
  }
  return { free, conflicts, named: [...proposed.keys()] };
}
