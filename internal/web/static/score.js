import { $, ask, count, element, setShare, setting, wordLink } from "./kit.js";

const tallest = 6; // nats, unless a letter has more
const startling = Math.log(100); // the surprise at a chance of one in a hundred

export default async function score(signal) {
  const blank = !setting("word").trim();
  $("#no-word").hidden = !blank;
  if (blank) {
    $("#verdict").hidden = true;
    return;
  }
  const verdict = await ask("score", { word: setting("word") }, signal);
  const scale = Math.max(tallest, ...verdict.surprises.map(({ nats }) => nats));
  $("#surprises").dir = $("[name=word]").matches(":dir(rtl)") ? "rtl" : "ltr";
  $("#surprises").style.setProperty("--count", verdict.surprises.length);
  $("#surprises").replaceChildren(...verdict.surprises.map(surprise => column(surprise, scale)));

  $("#respelled").textContent = verdict.respelled ?? "";

  const percentile = verdict.percentile.toFixed(0);
  $("#percentile").textContent = percentile;
  $("#kind").textContent = verdict.real ? "a real word" : "not a known word";
  setShare($("#gauge"), `${percentile}%`);
  $("#share").textContent = `${percentile}%`;
  $("#sum").textContent = `Its score is ${verdict.score.toFixed(1)}, or ${verdict.perLetter.toFixed(2)} a letter.`;
  $("#lookalikes").replaceChildren(...(verdict.lookalikes ?? []).map(({ word, edits }) =>
    element("li", { title: `${count(edits, "edit")} away` }, wordLink(word))));
  $("#verdict").hidden = false;
}

function column({ letter, nats }, scale) {
  const blank = new Map([["", "end"], [" ", "space"]]).get(letter);
  const chance = `a chance of ${(100 * Math.exp(-nats)).toPrecision(3)}%`;
  return element("li", { className: nats > startling ? "startling" : "", title: chance },
    element("span", { className: "column" }, Math.abs(nats).toFixed(1), setShare(element("span", { className: "bar" }), nats / scale)),
    element("span", { className: blank ? "letter blank" : "letter" }, blank ?? letter));
}
