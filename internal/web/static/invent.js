import { $, ask, copy, element, setShare, setting, toast, wordLink } from "./kit.js";

export default async function invent(signal) {
  $("#strangeness").value = Number($("[name=temp]").value).toFixed(1);
  const parameters = Object.fromEntries(["len", "prefix", "suffix", "temp", "seed"].map(name => [name, setting(name)]));
  const { words, note } = await ask("words", parameters, signal);
  $("#words").replaceChildren(...words.map(({ word, percentile, respelled = "" }) => element("li", {},
    element("div", {}, wordLink(word), element("p", { className: "respelled" }, respelled)),
    setShare(element("span", { className: "gauge" }), `${percentile}%`),
    element("small", { title: "percentile" }, percentile.toFixed(0)),
    star(word))));
  showFavourites();
  return note;
}

// The browser keeps the favourites, one a line. Where it keeps nothing, they last as long as the page.
const key = "wugsmith favourites";
let favourites = new Set();

function loadFavourites() {
  try {
    favourites = new Set(localStorage.getItem(key)?.split("\n").filter(Boolean));
  } catch { /* see above */ }
  showFavourites();
}

const favouritesText = () => [...favourites].map(word => `${word}\n`).join("");

function toggle(word) {
  if (!favourites.delete(word)) favourites.add(word);
  try {
    localStorage.setItem(key, favouritesText());
  } catch {
    toast("This browser keeps no favourites. Download them before you leave.");
  }
  const place = [...$("#favourites").children].indexOf(document.activeElement.parentNode);
  showFavourites();
  if (place >= 0) { // the button that had the focus is gone
    const stars = document.querySelectorAll("#favourites .star");
    stars[Math.min(place, stars.length - 1)]?.focus();
  }
}

const star = word => element("button", { className: "star", value: word, ariaLabel: `Star ${word}`, onclick: () => toggle(word) });

function showFavourites() {
  $("#favourites").replaceChildren(...[...favourites].map(word => element("li", {}, wordLink(word), star(word))));
  for (const button of document.querySelectorAll(".star")) {
    button.ariaPressed = favourites.has(button.value);
    button.textContent = favourites.has(button.value) ? "★" : "☆";
  }
  $("#no-favourites").hidden = favourites.size > 0;
  $("#copy-favourites").disabled = $("#download-favourites").disabled = favourites.size === 0;
}

$("#copy-favourites").onclick = () => copy(favouritesText());
$("#download-favourites").onclick = () => {
  element("a", { href: `data:text/plain;charset=utf-8,${encodeURIComponent(favouritesText())}`, download: "favourites.txt" }).click();
};
addEventListener("storage", loadFavourites); // another tab has changed them
loadFavourites();
