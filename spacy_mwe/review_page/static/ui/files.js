"use strict";
// Export and import, and the labels that came with the page.

function exportLabels() {
  saveTyping();
  refreshAll();
  const worked = rows.filter(hasWork);
  if (!worked.length) return say("Nothing to export yet. Accept or reject a candidate first.");
  const file = new Blob([labelFileText(worked)], { type: "text/tab-separated-values" });
  Object.assign(element("a"), { href: URL.createObjectURL(file), download: page.fileName }).click();
  for (const row of worked.filter(isUnexported)) markExported(row);
  drawWork();
  say(`Exported ${counted(totals.yes + totals.no, "decision")} as ${page.fileName}.`);
}

/** Applies what the user has no work against, and asks about the rest. All of it is one step to undo. */
async function takeIn(files, source, place, onApplied = () => {}) {
  const { free, conflicts, named } = editsOf(files);
  const step = { edits: [] };
  const apply = (edits) => {
    change(edits, step);
    edits.forEach(onApplied);
    refreshCategories();
    keepCategories(categories);
    startOver(place);
  };
  apply(free);
  if (conflicts.length) apply(await askAbout(conflicts, source));
  return { named, step };
}

async function importLabels(file) {
  let content;
  try {
    content = labelFileOf(new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    return say(`${file.name} was not imported: ${error.message}`);
  }
  saveTyping();
  const { named, step } = await takeIn([content], file.name, currentPlace());
  const changed = new Set(step.edits.map(({ row }) => row)).size;
  const unlisted = named.filter((row) => !isListed(row) && hasWork(row)).length;
  const remarks = [
    `Imported ${counted(named.length, "term")}.`,
    changed ? `${wholeNumber(changed)} changed; Undo takes that back.` : "Nothing changed.",
    unlisted && `${wholeNumber(unlisted)} not in this list, kept at its end.`,
  ];
  say(remarks.filter(Boolean).join(" "));
}

/** They apply once, so they never undo later work. */
async function takeInEarlierLabels(place) {
  if (setting(`started ${page.pageId}`) || !page.earlier.length) return startOver(place);
  const settle = ([row, cells]) => {
    row.madeIn = "";
    markExported(row, cells.map(([name]) => name));
  };
  await takeIn(page.earlier, "the labels that came with this page", place, settle);
  undoSteps.length = 0;
  drawProgress();
  if (byId("unsaved").hidden) keepSetting(`started ${page.pageId}`, true);
}

function forget() {
  if (!confirm("Forget every decision that this browser holds for this list? Exported files are not touched.")) return;
  draft = null;
  forgetEverything();
  location.reload();
}
