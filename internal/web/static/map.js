// The map's data, search and controls. painter.js draws it.

import { $, ask, count, element, setting } from "./kit.js";
import { paint } from "./painter.js";

const canvas = $("canvas");
const nothing = { places: [], clusters: [] };
const deepest = 60;
let map = nothing, loaded, matches = null, visited = -1, chosen = null;
let camera = { x: 0, y: 0, zoom: 1 }; // the point in the middle; the whole map runs from -0.5 to 0.5

export default async function showMap(signal) {
  const wanted = setting("model");
  if (loaded !== wanted) {
    [map, loaded, chosen] = [nothing, null, null];
    $("#matches").textContent = "Laying out the words…";
    press("0");
    map = normalise(await ask("map", {}, signal));
    loaded = wanted;
  }
  search();
}

function normalise({ places, clusters }) {
  for (const [axis, sign] of [["x", 1], ["y", -1]]) {
    const values = places.map(place => place[axis]);
    const low = Math.min(...values), high = Math.max(...values);
    for (const place of places) place[axis] = sign * (place[axis] - (low + high) / 2) / (high - low || 1);
  }
  clusters.forEach((cluster, index) => { // the box around all but its stragglers
    const [xs, ys] = ["x", "y"].map(axis => places.filter(place => place.cluster === index).map(place => place[axis]).sort((a, b) => a - b));
    const cut = Math.floor(xs.length / 20);
    Object.assign(cluster, { low: { x: xs[cut], y: ys[cut] }, high: { x: xs.at(-1 - cut), y: ys.at(-1 - cut) } });
  });
  return { places, clusters };
}

function search() {
  const text = setting("find").trim().toLowerCase().normalize();
  const holds = word => (text.startsWith("-") ? word.endsWith(text.slice(1)) : word.includes(text));
  matches = text ? map.places.filter(({ word }) => holds(word)).sort((a, b) => a.word.length - b.word.length) : null;
  [visited, chosen] = [-1, null];
  $("#matches").textContent = matches ? `${count(matches.length, "match", "matches")} among these ${count(map.places.length, "word")}` : "";
  redraw();
}

$("#map form").addEventListener("submit", () => {
  if (!matches?.length) return;
  visited = (visited + 1) % matches.length;
  chosen = matches[visited];
  camera = { x: chosen.x, y: chosen.y, zoom: Math.max(camera.zoom, 8) };
  $("#matches").textContent = `${chosen.word}: match ${visited + 1} of ${matches.length}`;
  redraw();
});

// span is the size of the whole map on the screen.
const span = () => ({ x: (canvas.clientWidth - 70) * camera.zoom, y: (canvas.clientHeight - 70) * camera.zoom });

function projection() {
  const size = span(), left = canvas.clientWidth / 2, top = canvas.clientHeight / 2;
  return ({ x, y }) => ({ x: left + (x - camera.x) * size.x, y: top + (y - camera.y) * size.y });
}

let frame;

function redraw() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    paint(canvas, map, projection(), camera.zoom, matches);
    showTip();
  });
}

function showTip() {
  const tip = $("#tip");
  tip.hidden = !chosen;
  if (!chosen) return;
  const { x, y } = projection()(chosen);
  tip.replaceChildren(element("b", { dir: "auto" }, chosen.word), chosen.real ? "real" : "invented");
  const half = tip.offsetWidth / 2;
  tip.hidden = x < 0 || x > canvas.clientWidth;
  tip.style.left = `${clamp(x, half, canvas.clientWidth - half)}px`;
  tip.style.top = `${y > tip.offsetHeight + 12 || y < 0 ? y : y + tip.offsetHeight + 24}px`;
}

const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

function pan(dx, dy) {
  camera.x = clamp(camera.x - dx / span().x, -0.6, 0.6);
  camera.y = clamp(camera.y - dy / span().y, -0.6, 0.6);
  redraw();
}

// zoom keeps the words at a point of the canvas where they are.
function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const before = camera.zoom;
  camera.zoom = clamp(before * factor, 1, deepest);
  const growth = camera.zoom / before - 1;
  pan((canvas.clientWidth / 2 - x) * growth, (canvas.clientHeight / 2 - y) * growth);
}

function press(key) {
  const stride = 60;
  switch (key) {
    case "ArrowLeft": pan(stride, 0); break;
    case "ArrowRight": pan(-stride, 0); break;
    case "ArrowUp": pan(0, stride); break;
    case "ArrowDown": pan(0, -stride); break;
    case "+": case "=": zoom(1.6); break;
    case "-": zoom(1 / 1.6); break;
    case "0": camera = { x: 0, y: 0, zoom: 1 }; redraw(); break;
    default: return false;
  }
  return true;
}

function hover({ offsetX, offsetY }) {
  const project = projection();
  let closest = 16;
  chosen = null;
  for (const place of map.places) {
    const { x, y } = project(place), distance = Math.hypot(x - offsetX, y - offsetY);
    if (distance < closest) [chosen, closest] = [place, distance];
  }
  showTip();
}

const held = new Map(); // where each finger, or the mouse with its button down, was last

canvas.onpointerdown = event => {
  canvas.setPointerCapture(event.pointerId);
  held.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
  hover(event);
};
canvas.onpointermove = event => {
  const before = held.get(event.pointerId), now = { x: event.offsetX, y: event.offsetY };
  if (!before) return hover(event);
  const other = [...held.values()].find(point => point !== before);
  held.set(event.pointerId, now);
  if (!other) return pan(now.x - before.x, now.y - before.y);
  const gap = ({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1;
  zoom(gap(now) / gap(before), other.x, other.y);
};
canvas.onpointerup = canvas.onpointercancel = event => held.delete(event.pointerId);
canvas.onpointerleave = event => {
  if (event.pointerType === "mouse") chosen = null;
  showTip();
};
canvas.onwheel = event => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), event.offsetX, event.offsetY); // a touchpad's pinch sets ctrlKey
};
canvas.onkeydown = event => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey && press(event.key)) event.preventDefault();
};
for (const button of document.querySelectorAll(".zoom button")) button.onclick = () => press(button.dataset.key);
new ResizeObserver(redraw).observe(canvas);
matchMedia("(prefers-color-scheme: dark)").onchange = redraw;
