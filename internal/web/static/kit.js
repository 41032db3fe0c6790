// What the views share. Words reach the page only as text nodes, never as markup.

export const $ = selector => document.querySelector(selector);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// The address is the one place that holds the settings.
export const setting = name => new URLSearchParams(location.search).get(name) ?? "";

export function addressWith(changes) {
  const settings = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value === "") settings.delete(name);
    else settings.set(name, value);
  }
  return `?${settings}`;
}

// pointAt makes a link change some settings, and keep the others as they are when it is followed.
export function pointAt(link, changes) {
  link.dataset.changes = JSON.stringify(changes);
  link.href = addressWith(changes);
  return link;
}

export const wordLink = word => pointAt(element("a", { className: "word", dir: "auto" }, word), { view: "score", word });

export async function ask(action, parameters, signal) {
  const query = new URLSearchParams({ model: setting("model"), ...parameters });
  let response, answer;
  try {
    response = await fetch(`api/${action}?${query}`, { signal });
    answer = await response.json();
  } catch {
    throw new Error(response ? "the server refused that; shorten the settings" : "the server has stopped; run sample serve again");
  }
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export const count = (n, noun, plural = `${noun}s`) => `${n.toLocaleString("en")} ${n === 1 ? noun : plural}`;

export function setShare(node, share) {
  node.style.setProperty("--share", share);
  return node;
}

let toastTimer;

export function toast(text) {
  $("#toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("#toast").replaceChildren(), 2500);
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    toast("The browser forbids copying here. Select the text instead.");
  }
}
