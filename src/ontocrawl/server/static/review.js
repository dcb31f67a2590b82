// Works a queue of Review by keyboard, and returns to the same place in it after each answer.
"use strict";

// Keys of the session's storage: where to return to, and where the latest answer was given.
const RETURN = "review-return";
const ANSWERED = "review-answered";
const items = [...document.querySelectorAll(".queue > li")];
let current = null;

function select(item) {
  current?.removeAttribute("aria-current");
  current = item;
  item.setAttribute("aria-current", "true");
}

function visit(item) {
  item.focus({ preventScroll: true });
  item.scrollIntoView({ block: "nearest" });
  select(item);
  history.replaceState(null, "", `#${item.id}`);
}

// Goes one item on or back. Beyond the ends of this page it goes to the next or the one before.
function step(by) {
  const item = items[items.indexOf(current) + by];
  const onward = document.querySelector(by > 0 ? "a[rel=next]" : "a[rel=prev]");
  if (item) visit(item);
  else if (onward) location.assign(onward.href + (by > 0 ? "" : "#last"));
}

// An answer takes its item out of the queue and may reorder the rest, so the place is kept as the items from there on.
function remember(item, ...names) {
  const at = items.indexOf(item);
  const place = { address: location.pathname + location.search, at, ids: items.slice(at).map(one => one.id) };
  for (const name of names) sessionStorage.setItem(name, JSON.stringify(place));
}

function rememberedItem() {
  const place = JSON.parse(sessionStorage.getItem(RETURN));
  if (place?.address !== location.pathname + location.search) return null;
  sessionStorage.removeItem(RETURN);
  return place.ids.map(id => document.getElementById(id)).find(Boolean) ?? items[place.at] ?? items.at(-1);
}

function press(key) {
  const selector = `[data-key="${CSS.escape(key)}"]`;
  const control = current?.querySelector(selector) ?? document.querySelector(`main > .notice ${selector}`);
  if (!control || control.matches(":disabled")) return false;
  if (control.matches("input, select")) control.focus();
  else control.click();
  return true;
}

for (const item of items) {
  item.querySelector("[data-skip]").hidden = false;
  item.addEventListener("focusin", () => select(item));
  item.addEventListener("click", event => {
    select(item);
    if (event.target.closest("[data-skip]")) step(1);
    else if (event.target.closest("a")) remember(item, RETURN, ANSWERED);
  });
  item.addEventListener("submit", () => remember(item, RETURN, ANSWERED));
}

// An answer that is undone brings its item back.
document.querySelector("main > .notice form")?.addEventListener("submit", () => {
  sessionStorage.setItem(RETURN, sessionStorage.getItem(ANSWERED));
});

document.addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey || (event.repeat && !"jks".includes(event.key))) return;
  if (event.target.closest("input, select, textarea")) {
    if (event.key === "Escape" && current?.contains(event.target)) visit(current);
  } else if (event.key === "j" || event.key === "k") {
    step(event.key === "j" ? 1 : -1);
  } else if (press(event.key)) {
    event.preventDefault();
  }
});

if (items.length) {
  const named = location.hash === "#last" ? items.at(-1) : items.find(item => `#${item.id}` === location.hash);
  const place = rememberedItem() ?? named;
  if (place) visit(place);
  else select(items[0]);
}
