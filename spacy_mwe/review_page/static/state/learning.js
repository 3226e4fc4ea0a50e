"use strict";
// The order of the list, learnt from the decisions so far.
//
// It is a logistic regression on each row's clues, which Python has numbered, on top of its rank. The weights are
// fitted anew each time, so undoing a decision takes back what it taught.

const EPOCHS = 12;
const LEARN_RATE = 0.1;
const PENALTY = 1.5;
const RANK_OFFSET = 20;
const MAX_EXAMPLES = 3000;
const MIN_OF_EACH_LABEL = 3;

const learning = { isOn: setting("learning") ?? true };

/** A function from a listed row to its log-odds, or null while there is too little to learn from. */
function fitScorer() {
  const decided = rows.filter((row) => labelOf(row) && isListed(row));
  const accepted = decided.filter((row) => labelOf(row) === "yes").length;
  if (!learning.isOn || Math.min(accepted, decided.length - accepted) < MIN_OF_EACH_LABEL) return null;
  // A prime stride mixes the ranks, which gradient descent needs.
  const examples = decided.slice(0, MAX_EXAMPLES).map((_, i) => decided[(i * 1_000_003) % decided.length]);
  const [weights, uses] = [new Float64Array(page.clueCount), new Float64Array(page.clueCount)];
  for (const row of examples) for (const clue of page.clues[row.index]) uses[clue] += 1;
  let bias = examples.reduce((sum, row) => sum + Math.log(row.index + RANK_OFFSET), 0) / examples.length;
  const logOdds = ({ index }) => page.clues[index].reduce((sum, clue) => sum + weights[clue], bias - Math.log(index + RANK_OFFSET));
  for (let epoch = EPOCHS; epoch > 0; epoch--) {
    const rate = (2 * LEARN_RATE * epoch) / EPOCHS;
    for (const row of examples) {
      const error = (labelOf(row) === "yes") - 1 / (1 + Math.exp(-logOdds(row)));
      bias += rate * error;
      for (const clue of page.clues[row.index]) weights[clue] += rate * (error - (PENALTY * weights[clue]) / uses[clue]);
    }
  }
  return logOdds;
}

const isOpen = (row) => !labelOf(row);
const byPlace = (a, b) => a.place - b.place;

function likeliestFirst(some, scorer) {
  const scores = new Float64Array(rows.length);
  for (const row of some) scores[row.index] = scorer(row);
  return some.toSorted((a, b) => scores[b.index] - scores[a.index]);
}

/** Gives every row its place. What was decided before this page was made goes last. */
function placeRows(current) {
  const scorer = fitScorer();
  const isSettled = (row) => labelOf(row) && row.madeIn !== page.pageId;
  const isAhead = (row) => scorer && isOpen(row) && isListed(row);
  const ahead = rows.filter(isAhead);
  const order = new Set([
    ...rows.filter((row) => !isSettled(row) && !isAhead(row) && isListed(row)),
    ...ahead.filter((row) => row === current),
    ...likeliestFirst(ahead, scorer),
    ...rows.filter((row) => !isSettled(row)),
    ...rows,
  ]);
  [...order].forEach((row, place) => (row.place = place));
}

/** Lets the undecided rows after `last` trade places. */
function reorderAfter(last) {
  const scorer = fitScorer();
  if (!scorer) return;
  const movable = rows.filter((row) => row.place > last.place && isOpen(row) && isListed(row));
  const places = Uint32Array.from(movable, (row) => row.place).sort();
  likeliestFirst(movable, scorer).forEach((row, i) => (row.place = places[i]));
}
