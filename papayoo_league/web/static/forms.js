// Adds to the organiser's forms: each is sent once, lists can be searched, and Enter moves on.
"use strict";

(() => {
  const PATIENCE = 15000;
  const release = (form) => form.removeAttribute("aria-busy");

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.getAttribute("aria-busy") === "true" || warnOfUnsavedTicks(form)) return event.preventDefault();
    form.setAttribute("aria-busy", true);
    setTimeout(release, PATIENCE, form);
  });

  // The second half of a double click may land on the next page, and on another button.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("button")?.type === "submit") event.preventDefault();
  });

  // Back shows a page as it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && [...document.forms].forEach(release));

  const all = (selector, root = document) => [...root.querySelectorAll(selector)];

  // Back to a page that answered a form is the browser's error, unless it has another address.
  for (const page of all("[data-stands-for]")) history.replaceState(null, "", page.dataset.standsFor);

  // Any other form would lose these ticks, and a draw would then seat those who are absent.
  function warnOfUnsavedTicks(sent) {
    const warning = document.querySelector("[data-unsaved]");
    const form = warning?.closest("form");
    const isUnsaved = form && form !== sent && all("[type=checkbox]", form).some((box) => box.checked !== box.defaultChecked);
    if (!isUnsaved) return false;
    warning.setAttribute("role", "alert"); // In the markup, the layout would take it for a refusal.
    warning.hidden = false;
    form.closest("details").open = true;
    warning.scrollIntoView({ block: "center" });
    return true;
  }

  function count() {
    for (const counter of all("[data-counts]")) {
      counter.hidden = false;
      counter.querySelector("b").textContent = all(`[name=${counter.dataset.counts}]:checked`).length;
    }
  }
  document.addEventListener("change", count);
  count();

  for (const button of all("[data-unticks]")) {
    button.hidden = false;
    button.addEventListener("click", () => {
      for (const box of document.getElementsByName(button.dataset.unticks)) box.checked = false;
      count();
    });
  }

  for (const button of all("[data-prints]")) {
    button.hidden = false;
    button.addEventListener("click", () => print());
  }

  // As `name_key` in rules/names.py.
  const LETTERS = { œ: "oe", æ: "ae", ø: "o", ł: "l", đ: "d", ħ: "h", ı: "i", ß: "ss", ς: "σ" };
  const plain = (text) =>
    text
      .replace(/['’‘ʼ`´′]/g, "")
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036f\u2010-\u2015\s−-]/g, "")
      .replace(/[œæøłđħıßς]/g, (letter) => LETTERS[letter]);

  for (const label of all("[data-search]")) {
    const box = label.querySelector("input");
    const items = all("[data-searched] > *", box.form || document);
    const names = items.map((item) => plain(item.textContent));
    function narrow() {
      const words = box.value.split(/\s+/).map(plain);
      items.forEach((item, at) => {
        item.hidden = !words.every((word) => names[at].includes(word));
        const fold = item.closest("details");
        if (fold && box.value && !item.hidden) fold.open = true;
      });
    }
    label.hidden = false;
    box.addEventListener("input", narrow);
    // Enter ticks the only match, and never sends the form.
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      const found = items.filter((item) => !item.hidden);
      const tick = found.length === 1 && found[0].querySelector("input");
      if (!tick) return;
      tick.checked = true;
      box.value = "";
      narrow();
      count();
    });
  }

  // Filling in a length picks its kind, and picking another kind empties the threshold.
  document.addEventListener("input", ({ target }) => {
    const lengths = target.closest("[data-lengths]");
    if (!lengths) return;
    const kind = target.closest("p").querySelector("[type=radio]");
    kind.checked = true;
    if (kind.value !== "until") lengths.querySelector("[name=until]").value = "";
  });

  const fieldsOf = (form) => all("input:not([type=hidden]):not([type=checkbox])", form).filter((field) => !field.closest("details:not([open])"));

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("[data-enter-moves] input")) return;
    const fields = fieldsOf(event.target.form);
    const next = fields.includes(event.target) && fields[fields.indexOf(event.target) + 1];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  });

  // A refusal is announced as an alert, so the keyboard can go straight back to the fields.
  for (const form of all("[data-starts]")) {
    const first = form.querySelector("button[name=confirmed]") ? null : fieldsOf(form)[0];
    first?.focus();
    first?.select();
  }
})();
