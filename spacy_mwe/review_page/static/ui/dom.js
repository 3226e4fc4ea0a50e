"use strict";
// Small helpers. Corpus text only ever enters the page as text nodes, never as markup.

const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Replaces the options of a select with [value, text] pairs, and keeps the choice if it is still there. */
function setOptions(select, pairs, chosen = select.value) {
  select.replaceChildren(...pairs.map(([value, text]) => new Option(text, value, false, value === chosen)));
}

const wholeNumber = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;

function decimal(value) {
  const size = Math.abs(value);
  if (size === 0 || size >= 1000) return wholeNumber(value);
  return size < 0.01 ? value.toExponential(1) : value.toFixed(size < 1 ? 3 : size < 100 ? 2 : 1);
}

const counted = (number, noun) => `${wholeNumber(number)} ${noun}${number === 1 ? "" : "s"}`;

const tidied = (text) => text.trim().replace(/\s+/g, " ");

let messageTimer;

function say(text) {
  byId("message").textContent = text;
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => byId("message").replaceChildren(), 1500 + 60 * text.length);
}
