// Keeps the controls, the address and the view in step. A view is a function that draws from the settings,
// and may return a note to show.

import { $, addressWith, ask, element, pointAt, setting } from "./kit.js";
import invent from "./invent.js";
import ipsum from "./ipsum.js";
import map from "./map.js";
import score from "./score.js";

const views = { invent, score, ipsum, map };
const newSeed = () => Math.floor(Math.random() * 1e6);
const models = await ask("models").catch(() => []); // the view will say what is wrong
let running = new AbortController();

// A mistake that is only a setting half typed should pass unseen, so its message can be made to wait.
async function show(messageDelay = 0) {
  running.abort(); // the server drops that work too
  const { signal } = (running = new AbortController());
  const name = Object.hasOwn(views, setting("view")) ? setting("view") : "invent";
  for (const link of document.querySelectorAll("nav a")) {
    const { view } = link.dataset;
    pointAt(link, { view }).ariaCurrent = view === name ? "page" : null;
    $(`#${view}`).hidden = view !== name;
  }
  document.title = `${$("nav [aria-current]").textContent} · wugsmith`;

  const listed = models[$("select").selectedIndex]?.hasList ?? true;
  for (const node of document.querySelectorAll(".peers")) node.textContent = listed ? "real words" : "the model's own words";
  $("#nearest").hidden = !listed;

  const section = $(`#${name}`);
  section.ariaBusy = true;
  let note, failed = false;
  try {
    note = await views[name](signal);
  } catch (error) {
    [note, failed] = [error.message, true];
    await new Promise(resolve => setTimeout(resolve, messageDelay));
  }
  if (signal.aborted) return;
  section.ariaBusy = false;
  section.classList.toggle("failed", failed);
  section.querySelector(".message").textContent = note ? `${note[0].toUpperCase()}${note.slice(1)}.` : "";
}

function showAddress() {
  for (const control of document.querySelectorAll("input")) control.value = setting(control.name) || control.defaultValue;
  $("select").value = setting("model") || $("option")?.value;
  show();
}

document.addEventListener("input", ({ target }) => {
  history.replaceState(null, "", addressWith({ [target.name]: target.value }));
  show(500);
});

document.addEventListener("submit", event => {
  event.preventDefault();
  if (event.target.querySelector("[data-reseed]")) {
    history.pushState(null, "", addressWith({ seed: newSeed() }));
    show();
  }
});

document.addEventListener("click", event => {
  const link = event.target.closest("a[data-changes]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", addressWith(JSON.parse(link.dataset.changes)));
  showAddress();
  if (setting("view") === "score" && (!setting("word") || !link.closest("nav"))) $("[name=word]").focus();
});

addEventListener("popstate", showAddress);

if (!setting("seed")) history.replaceState(null, "", addressWith({ seed: newSeed() }));
$("select").append(...models.map(({ name }) => element("option", { value: name }, name)));
showAddress();
