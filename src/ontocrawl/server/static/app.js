// Every page works without this file. It adds live updates, the slider, two keys, and selecting in a stored page.
"use strict";

const POLL_MILLISECONDS = 1000;
const FRAME_SCROLL = "frame-scroll";
let latest = 0;

// Replaces the parts marked data-live by those of the page at an address. A later call outranks an earlier one.
async function refresh(address) {
  const turn = ++latest;
  const answer = await fetch(address);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (turn !== latest || !answer.ok) return;
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh) patch(part, fresh);
  }
}

// What has not changed stays in place, so that a button keeps its focus and a click on it is not lost.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!old.cloneNode().isEqualNode(fresh.cloneNode())) return old.replaceWith(fresh);
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  news.forEach((child, at) => (olds[at] ? patch(olds[at], child) : old.append(child)));
  olds.slice(news.length).forEach(child => child.remove());
}

async function poll() {
  while (document.querySelector("[data-polling]")) {
    await new Promise(resolve => setTimeout(resolve, POLL_MILLISECONDS));
    if (!document.hidden) await refresh(location.href).catch(() => {});
  }
}

for (const form of document.querySelectorAll("form[data-instant]")) {
  const show = () => {
    const address = `${form.action}?${new URLSearchParams(new FormData(form))}`;
    history.replaceState(null, "", address);
    refresh(address);
  };
  form.addEventListener("input", show);
  // It may have been moved before this file arrived.
  if ([...form.querySelectorAll("input")].some(field => field.value !== field.defaultValue)) show();
}

// On a phone, the focus would bring up a keyboard over the page.
if (matchMedia("(hover: hover)").matches) document.querySelector("[data-focus]")?.focus({ preventScroll: true });

// What takes long to work out is a link, which is followed in the background.
for (const link of document.querySelectorAll("a[data-follow]")) {
  link.setAttribute("aria-busy", "true");
  refresh(link.href).finally(() => link.removeAttribute("aria-busy"));
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-all]")) return;
  for (const box of target.form.querySelectorAll("input[type=checkbox]")) box.checked = target.checked;
});

for (const button of document.querySelectorAll("[data-back]")) {
  button.hidden = history.length < 2;
  button.addEventListener("click", () => history.back());
}

// Returns where a point of a stored page is in that page's text, which counts code points. Null if it is in no text.
function offsetOf(node, offset) {
  const piece = node.parentElement?.closest("[data-at]");
  if (!piece) return null;
  const before = node.ownerDocument.createRange();
  before.setStart(piece, 0);
  before.setEnd(node, offset);
  return Number(piece.dataset.at) + [...before.toString()].length;
}

// Returns the span of the text that is selected in a stored page, as START-END, or null.
function selectedSpan(page) {
  const selection = page.getSelection();
  if (!selection.toString().trim()) return null;
  const range = selection.getRangeAt(0);
  const pieces = [...page.querySelectorAll("[data-at]")].filter(piece => range.intersectsNode(piece));
  if (!pieces.length) return null;
  const start = offsetOf(range.startContainer, range.startOffset) ?? Number(pieces[0].dataset.at);
  const last = pieces.at(-1);
  const end = offsetOf(range.endContainer, range.endOffset) ?? Number(last.dataset.at) + [...last.textContent].length;
  return `${start}-${end}`;
}

// Lets text be selected in a stored page, which stays scrolled as it was after each click.
function enliven(frame) {
  const [page, view] = [frame.contentDocument, frame.contentWindow];
  const firstLink = page.querySelector("a[data-at]");
  if (!firstLink) return;
  const keepScroll = () => sessionStorage.setItem(FRAME_SCROLL, view.scrollY);
  page.onclick = event => {
    if (selectedSpan(page)) event.preventDefault();
    else if (event.target.closest("a")) keepScroll();
  };
  page.onmouseup = () => {
    const span = selectedSpan(page);
    if (!span) return;
    const address = new URL(firstLink.href);
    address.searchParams.delete("click");
    address.searchParams.set("select", span);
    keepScroll();
    location.assign(address);
  };
  // A fragment in the frame's address would scroll the page around it too.
  const mark = page.getElementById("here")?.getBoundingClientRect();
  const top = sessionStorage.getItem(FRAME_SCROLL) ?? (mark ? view.scrollY + mark.top - view.innerHeight / 3 : 0);
  sessionStorage.removeItem(FRAME_SCROLL);
  view.scrollTo(mark ? view.scrollX + mark.right - view.innerWidth : 0, Number(top));
}

for (const frame of document.querySelectorAll("iframe[data-selectable]")) {
  frame.addEventListener("load", () => enliven(frame));
  if (frame.contentDocument?.readyState === "complete") enliven(frame);
}

const openMenus = () => document.querySelectorAll("details.menu[open]");

document.addEventListener("click", event => {
  for (const menu of openMenus()) menu.open = menu.contains(event.target);
});

document.addEventListener("keydown", event => {
  if (event.key === "Escape") {
    for (const menu of openMenus()) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
  } else if (event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.closest("input, select, textarea")) {
    event.preventDefault();
    document.getElementById("search")?.focus();
  }
});

document.querySelector(".top [aria-current]")?.parentElement.scrollTo({
  left: document.querySelector(".top [aria-current]").offsetLeft - innerWidth / 3,
});
poll();
