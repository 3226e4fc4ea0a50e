"use strict";
// Two measures of the listed rows, as a scatter plot. A decision adds one mark and redraws nothing else.

const PLOT_MARGIN = { left: 36, right: 12, top: 8, bottom: 20 };
const PICK_RADIUS = 10;
const PLOT_DELAY = 120;

const canvas = byId("plot").firstElementChild;
const brush = canvas.getContext("2d");
const plot = { x: null, y: null, colours: {}, timer: 0 };
const scales = new Map();

/** Where a measure's values fall between 0 and 1. One with a long tail gets a logarithmic scale. */
function scaleOf(name) {
  if (scales.has(name)) return scales.get(name);
  const sorted = Float64Array.from(measures.get(name).values.filter((value) => value !== null)).sort();
  const [low, high, median] = [sorted[0], sorted.at(-1), sorted[sorted.length >> 1]];
  const isLong = high - median > 12 * (sorted[Math.floor(sorted.length * 0.75)] - median) && high > 20 * Math.abs(median);
  const warp = !isLong ? (value) => value : low > 0 ? Math.log : Math.asinh;
  const [start, span] = [warp(low), warp(high) - warp(low)];
  const place = (value) => (span ? (warp(value) - start) / span : 0.5);
  const ticks = isLong ? logarithmicSteps(low, high) : roundSteps(low, high);
  const places = Float32Array.from(measures.get(name).values, (value) => (value === null ? NaN : place(value)));
  scales.set(name, { places, ticks: ticks.map((value) => [place(value), value]) });
  return scales.get(name);
}

function logarithmicSteps(low, high) {
  const leads = low > 0 && high / low < 100 ? [1, 2, 5] : [1];
  const powers = Array.from({ length: 25 }, (_, i) => leads.map((lead) => Number(`${lead}e${i - 12}`))).flat();
  const ticks = low > 0 ? powers : [0, ...powers.filter((power) => power > 1).flatMap((power) => [power, -power])];
  const inside = ticks.filter((tick) => tick >= low && tick <= high).sort((a, b) => a - b);
  return inside.filter((_, i) => i % Math.ceil(inside.length / 5) === 0);
}

function roundSteps(low, high) {
  if (low === high) return [low];
  const unit = 10 ** Math.floor(Math.log10((high - low) / 4));
  const step = unit * [1, 2, 5, 10].find((factor) => (high - low) / (unit * factor) <= 5);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

const compactNumber = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
const tickText = (value) => (value && Math.abs(value) < 0.01 ? value.toExponential(0) : compactNumber(value));

function axis(name, from, to) {
  const { places, ticks } = scaleOf(name);
  const pixel = (place) => from + place * (to - from);
  return { of: (row) => pixel(places[row.index]), ticks: ticks.map(([place, value]) => [pixel(place), value]) };
}

/** Painting waits for a pause, so that the list answers a key first. */
function drawPlot() {
  clearTimeout(plot.timer);
  if (measures.size > 1) plot.timer = setTimeout(paintPlot, plot.x ? PLOT_DELAY : 0);
}

function paintPlot() {
  const { clientWidth: width, clientHeight: height } = canvas;
  const { left, right, top, bottom } = PLOT_MARGIN;
  const style = getComputedStyle(canvas);
  for (const name of ["yes", "no", "muted", "line"]) plot.colours[name] = style.getPropertyValue(`--${name}`);
  plot.x = axis(byId("plot-x").value, left + 4, width - right);
  plot.y = axis(byId("plot-y").value, height - bottom - 4, top);
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  brush.scale(devicePixelRatio, devicePixelRatio);

  brush.fillStyle = plot.colours.line;
  for (const [x] of plot.x.ticks) brush.fillRect(Math.round(x), top, 1, height - top - bottom);
  for (const [y] of plot.y.ticks) brush.fillRect(left, Math.round(y), width - left - right, 1);
  Object.assign(brush, { fillStyle: plot.colours.muted, font: `10px ${style.fontFamily}`, textAlign: "center" });
  for (const [x, value] of plot.x.ticks) brush.fillText(tickText(value), x, height - bottom + 13);
  brush.textAlign = "right";
  for (const [y, value] of plot.y.ticks) brush.fillText(tickText(value), left - 5, y + 4);

  const groups = { "": [], no: [], yes: [] };
  // Most rows of a long list lie on top of another, and need not be painted.
  const taken = new Uint8Array(width * height);
  for (const row of view.rows) {
    const label = labelOf(row);
    const [grain, bit] = label ? [3, label === "yes" ? 2 : 4] : [1, 1];
    const cell = Math.floor(plot.y.of(row) / grain) * width + Math.floor(plot.x.of(row) / grain);
    if (!(cell >= 0) || taken[cell] & bit) continue;
    taken[cell] |= bit;
    groups[label].push(row);
  }
  const [opacity, size] = view.rows.length > 500 ? [0.25, 2.5] : [0.7, 3];
  brush.globalAlpha = opacity;
  for (const row of groups[""]) brush.fillRect(plot.x.of(row) - size / 2, plot.y.of(row) - size / 2, size, size);
  brush.globalAlpha = 1;
  [...groups.no, ...groups.yes].forEach(paintDecision);
  placeRing();
}

/** A dot for accepted, and a cross for rejected. */
function paintDecision(row) {
  if (!plot.x) return;
  const [x, y] = [plot.x.of(row), plot.y.of(row)];
  brush.fillStyle = brush.strokeStyle = plot.colours[labelOf(row)];
  brush.beginPath();
  if (labelOf(row) === "yes") {
    brush.arc(x, y, 2.5, 0, 2 * Math.PI);
    brush.fill();
    return;
  }
  for (const slope of [2.3, -2.3]) {
    brush.moveTo(x - 2.3, y - slope);
    brush.lineTo(x + 2.3, y + slope);
  }
  brush.lineWidth = 1.3;
  brush.stroke();
}

function placeRing() {
  const [x, y] = plot.x && view.selected ? [plot.x.of(view.selected), plot.y.of(view.selected)] : [NaN, NaN];
  byId("ring").hidden = Number.isNaN(x + y);
  byId("ring").style.translate = `${x}px ${y}px`;
}

function rowNear({ offsetX, offsetY }) {
  let [nearest, least] = [null, PICK_RADIUS ** 2];
  for (const row of plot.x ? view.rows : []) {
    const distance = (plot.x.of(row) - offsetX) ** 2 + (plot.y.of(row) - offsetY) ** 2;
    if (distance < least) [nearest, least] = [row, distance];
  }
  return nearest;
}

function fillPlotAxes() {
  const names = [...measures.keys()];
  const options = page.measures.map(({ name, title }) => [name, title]);
  const x = ["count", ...names].find((name) => measures.has(name));
  setOptions(byId("plot-x"), options, x);
  setOptions(byId("plot-y"), options, ["npmi", ...names].find((name) => measures.has(name) && name !== x));
  byId("figure").hidden = measures.size < 2;
}
