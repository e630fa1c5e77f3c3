// Gives the tables or the standings the largest text that fits the screen. What is too much even
// for the smallest is shown in numbered pages, since nobody scrolls a projector.
"use strict";

(() => {
  const A_PAGE = 10000;
  const SMALLEST = 14;
  let pages = [];
  let turn = 0;
  let height = 0;

  const pane = () => document.querySelector("[data-fits]");

  function fitting(items) {
    const box = pane().getBoundingClientRect();
    const isOut = (item) => {
      const { bottom, right } = item.getBoundingClientRect();
      return bottom > box.bottom || right > box.right;
    };
    const first = items.findIndex(isOut);
    return first < 0 ? items : items.slice(0, Math.max(first, 1));
  }

  function showOnly(shown) {
    for (const item of pane().children) item.hidden = !shown.includes(item);
  }

  function fit() {
    pages = [];
    if (!pane()) return;
    let items = [...pane().children];
    showOnly(items);
    height = pane().clientHeight;
    const projected = matchMedia("(min-width: 48rem)").matches;
    pane().classList.toggle("fitted", projected);
    pane().style.fontSize = "";
    if (!projected) return show();
    const isWhole = () => fitting(items).length === items.length && items.every((item) => item.scrollWidth <= item.clientWidth + 1);
    let size = innerWidth / 32;
    do pane().style.fontSize = `${(size = Math.max(SMALLEST, size * 0.94))}px`;
    while (size > SMALLEST && !isWhole());
    // If pages must turn anyway, they may as well be easy to read.
    if (fitting(items).length < items.length) pane().style.fontSize = `${Math.max(SMALLEST, innerWidth / 80)}px`;
    while (items.length) {
      showOnly(items);
      pages.push(fitting(items));
      items = items.slice(pages[pages.length - 1].length);
    }
    show();
  }

  function show() {
    const label = document.getElementById("page");
    const at = turn % pages.length;
    if (pages.length) showOnly(pages[at]);
    label.textContent = pages.length > 1 ? label.dataset.words.replace("{number}", at + 1).replace("{count}", pages.length) : "";
  }

  setInterval(() => {
    turn += 1;
    show();
  }, A_PAGE);
  // Browsers offer this on the laptop itself and over HTTPS, and let go when the tab is hidden.
  const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();

  addEventListener("resize", fit);
  document.addEventListener("refreshed", fit);
  fit();
  // The clock's words and the page's number can change the masthead's height.
  setInterval(() => pane() && pane().clientHeight !== height && fit(), 1000);
})();
