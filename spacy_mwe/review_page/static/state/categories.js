"use strict";
// The categories on offer. Their order gives them their keys.

const CATEGORY_SETTING = `categories ${page.categories.join("\t")}`;
let categories = page.categories;

function refreshCategories() {
  const inUse = rows.map(categoryOf).filter(Boolean);
  categories = [...new Set([...(setting(CATEGORY_SETTING) ?? categories), ...inUse])];
}

function keepCategories(names) {
  categories = [...new Set(names)].filter(Boolean);
  keepSetting(CATEGORY_SETTING, categories);
}

/** Label files do not tell letter cases apart. */
const knownCategory = (name, among = categories) => among.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name;

function addCategory(name) {
  const category = knownCategory(name);
  keepCategories([...categories, category]);
  return category;
}

/** An empty name deletes the category. Its terms stay accepted. */
function renameCategory(old, name) {
  refreshAll();
  const category = knownCategory(name, categories.filter((each) => each !== old));
  const edits = rows.filter((row) => categoryOf(row) === old).map((row) => [row, [["category", category]]]);
  change(edits, { edits: [], categories });
  keepCategories(categories.map((each) => (each === old ? category : each)));
}
