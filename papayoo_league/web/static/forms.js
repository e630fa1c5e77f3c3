// Adds to the organiser's forms: each is sent once, and a list can be unticked at a stroke.
"use strict";

(() => {
  const PATIENCE = 15000;
  const release = (form) => form.removeAttribute("aria-busy");

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.getAttribute("aria-busy") === "true") return event.preventDefault();
    form.setAttribute("aria-busy", true);
    setTimeout(release, PATIENCE, form);
  });

  // The second half of a double click may land on the next page, and on another button.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("button")?.type === "submit") event.preventDefault();
  });

  // Back shows a page as it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && [...document.forms].forEach(release));

  for (const button of document.querySelectorAll("[data-unticks]")) {
    button.hidden = false;
    button.addEventListener("click", () => {
      for (const box of document.getElementsByName(button.dataset.unticks)) box.checked = false;
    });
  }
})();
