import { $, ask, copy, element, setting } from "./kit.js";

let paragraphs = [];

export default async function ipsum(signal) {
  $("#copy-ipsum").disabled = true;
  paragraphs = await ask("ipsum", { paragraphs: setting("paragraphs"), seed: setting("seed") }, signal);
  $("#prose").replaceChildren(...paragraphs.map(text => element("p", { dir: "auto" }, text)));
  $("#copy-ipsum").disabled = false;
}

$("#copy-ipsum").onclick = () => copy(`${paragraphs.join("\n\n")}\n`);
