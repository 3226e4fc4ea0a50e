"use strict";
// What a translation memory gives: translations to pick from, and the other side of each line.

const listIn = (cell) => cell.split(page.labelFile.separator).filter(Boolean);

/** Pairs of a translation and its count. */
function translationsOf(row) {
  const others = listIn(givenCell(row, "alternatives")).map((each) => each.match(/^(.*?)(?: \((\d+)\))?$/s).slice(1));
  return [[givenCell(row, "translation"), givenCell(row, "translation_count")], ...others].filter(([text]) => text);
}

/** The forms and the figures that came with the page are those of its own translation. */
function cellsBeside(row, translation) {
  const names = ["translation_forms", "translation_score", "translation_count"].filter((name) => givenCell(row, name));
  return names.map((name) => [name, translation === givenCell(row, "translation") ? givenCell(row, name) : ""]);
}

function drawTranslations(row) {
  const buttons = translationsOf(row).map(([text, count]) => {
    const button = element("button", "", element("bdi", "", text), element("small", "", count ?? ""));
    return Object.assign(button, { value: text, ariaPressed: text === cellOf(row, "translation") });
  });
  byId("translations").hidden = !givenColumns.has("alternatives");
  byId("translations").replaceChildren(...(buttons.length ? buttons : [element("span", "empty", "No translation found")]));
}

function otherSideElement(text, row) {
  const forms = [...listIn(givenCell(row, "translation_forms")), ...translationsOf(row).map(([form]) => form)];
  const form = forms.toSorted((a, b) => b.length - a.length).find((each) => text.toLowerCase().includes(each.toLowerCase())) ?? "";
  const start = text.toLowerCase().indexOf(form.toLowerCase());
  const end = start + form.length;
  const made = element("div", "other", text.slice(0, start), element("b", "", text.slice(start, end)), text.slice(end));
  return Object.assign(made, { dir: "auto", lang: givenCell(row, "translation_lang") });
}
