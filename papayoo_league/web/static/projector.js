// Nobody scrolls a projector, so a list that is too long turns its own pages.
"use strict";

setInterval(() => {
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth";
  for (const pane of document.querySelectorAll("[data-scrolls]:not(:focus)")) {
    const atEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 2;
    pane.scrollTo({ top: atEnd ? 0 : pane.scrollTop + 0.8 * pane.clientHeight, behavior });
  }
}, 8000);
