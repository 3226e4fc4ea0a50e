"use strict";
// The browser's storage, which all tabs and pages of one list share.

const STORAGE_PREFIX = `mwe ${page.listId}`;
const WORK_PREFIX = `${STORAGE_PREFIX}:`;
const SETTING_PREFIX = `${STORAGE_PREFIX} `;

/** Storage can be switched off or full. The page then works from memory, and says so. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    byId("unsaved").hidden = false;
    return undefined;
  }
}

const storedNames = (prefix) => withStorage((storage) => Object.keys(storage).filter((name) => name.startsWith(prefix))) ?? [];
const setting = (name) => withStorage((storage) => JSON.parse(storage.getItem(SETTING_PREFIX + name)));
const keepSetting = (name, value) =>
  withStorage((storage) => storage.setItem(SETTING_PREFIX + name, JSON.stringify(value)));

function forgetEverything() {
  for (const name of storedNames(STORAGE_PREFIX)) localStorage.removeItem(name);
}
