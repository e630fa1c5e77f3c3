// Adds to the form for a round: the countdown, the cards to tap, and sending without leaving the
// page, so that lost wifi loses nothing. The server checks everything, and supplies all the words.
"use strict";

(() => {
  const PATIENCE = 15000;
  const DOUBLE_TAP = 400;
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const sum = (figures) => figures.reduce((total, figure) => total + figure, 0);
  const fieldsOf = (pad) => all(pad, ".seat > input");
  const restOf = (field) => field.parentElement.querySelector("[name=rest]");
  const takerOf = (card) => card.nextElementSibling;
  let round;

  // Each of these shows its own mode, and returns the points that are not placed yet.

  function showPoints(pad, whole) {
    const fields = fieldsOf(pad);
    const typed = fields.flatMap((field) => field.value.match(/\d+|papayoo/gi) ?? []);
    const left = whole - sum(typed.map((word) => (isNaN(word) ? 40 : Number(word))));
    const resting = fields.find((field) => restOf(field).checked);
    for (const field of fields) field.placeholder = field === resting && left >= 0 ? left : "";
    const placed = resting ? Math.min(left, 0) : left;
    pad.querySelector("[data-zeros]").hidden = placed !== 0 || !blanks(pad).length;
    return placed;
  }

  function showCards(pad, whole) {
    const cards = all(pad, ".card");
    const takers = all(pad, "[name=taker]");
    const pointsOf = (taker) =>
      sum(cards.filter((card) => takerOf(card).value === taker.value).map((card) => Number(card.dataset.points)));
    for (const card of cards) {
      const seat = takers.findIndex((taker) => taker.value === takerOf(card).value) + 1;
      if (seat) card.dataset.seat = seat;
      else delete card.dataset.seat;
      card.querySelector("i").textContent = seat || "";
      card.setAttribute("aria-pressed", seat > 0);
      card.setAttribute("aria-label", [card.dataset.name, takers[seat - 1]?.dataset.name].filter(Boolean).join(", "));
    }
    for (const taker of takers) taker.parentElement.querySelector("b").textContent = pointsOf(taker);
    return whole - sum(takers.map(pointsOf));
  }

  function blanks(pad) {
    return fieldsOf(pad).filter((field) => !field.value.trim() && !restOf(field).checked);
  }

  function show() {
    const pad = document.querySelector(".pad");
    if (!pad) return;
    round = Number(pad.elements.number?.value);
    const mode = pad.elements.mode.value;
    const countdown = pad.querySelector(".countdown");
    for (const part of all(pad, "[data-needs-script]")) part.hidden = false;
    for (const part of all(pad, "[data-mode]")) part.hidden = part.dataset.mode !== mode;
    const left = (mode === "cards" ? showCards : showPoints)(pad, Number(countdown.dataset.whole));
    const state = left > 0 ? "left" : left < 0 ? "over" : "done";
    countdown.className = `countdown ${state}`;
    countdown.querySelector("b").textContent = left ? Math.abs(left) : "✓";
    for (const words of all(countdown, "[data-when]")) words.hidden = words.dataset.when !== state;
  }

  function edited(pad) {
    pad.dataset.typed = ""; // live.js leaves such a form alone.
    show();
  }

  document.addEventListener("input", ({ target }) => {
    const pad = target.closest(".pad");
    if (!pad) return;
    for (const field of fieldsOf(pad)) {
      const rest = restOf(field);
      if (target === rest && rest.checked) field.value = "";
      else if (target === field || target.name === "rest") rest.checked = false;
    }
    edited(pad);
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".pad button[type=button]");
    if (!button) return;
    const pad = button.form;
    const taker = pad.elements.taker.value;
    if (button.matches(".card")) {
      takerOf(button).value = takerOf(button).value === taker ? "" : taker;
    } else if (button.matches("[data-remaining]")) {
      for (const card of all(pad, ".card")) takerOf(card).value ||= taker;
    } else {
      for (const field of blanks(pad)) field.value = "0";
      pad.querySelector(".primary").focus();
    }
    edited(pad);
  });

  // Enter moves on to the next seat, and only sends from the last.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".pad .seat > input")) return;
    const fields = fieldsOf(event.target.form);
    const next = fields.slice(fields.indexOf(event.target) + 1).find((field) => !restOf(field).checked);
    if (next) {
      event.preventDefault();
      next.focus();
      next.select();
    }
  });

  async function send(form, button) {
    const body = new URLSearchParams(new FormData(form));
    if (button?.name) body.append(button.name, button.value);
    const response = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout?.(PATIENCE) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.getElementById("live");
    if (!fresh && response.status >= 500) throw new Error(response.statusText);
    if (!fresh) return location.assign(response.url);
    // A table that counts by cards will do so in the next round too.
    const cards = fresh.querySelector(".pad:not([data-typed]) [value=cards]");
    if (cards) cards.checked = body.get("mode") === "cards";
    // The second half of a double tap must not land on whatever is now under the thumb.
    fresh.classList.add("settling");
    setTimeout(() => fresh.classList.remove("settling"), DOUBLE_TAP);
    document.getElementById("live").replaceWith(fresh);
    show();
    fresh.querySelector("[autofocus]")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.matches("[data-sends]")) return;
    event.preventDefault();
    if (form.getAttribute("aria-busy") === "true") return;
    form.setAttribute("aria-busy", true);
    document.getElementById("unsent").hidden = await send(form, event.submitter).then(() => true, () => false);
    form.setAttribute("aria-busy", false);
  });

  // The form has moved on by itself, so its holder must see that the hand they hold is already in.
  document.addEventListener("refreshed", () => {
    const before = round;
    show();
    const arrived = document.querySelector("[data-arrived]");
    if (!arrived || !(round > before)) return;
    arrived.hidden = false;
    document.querySelector("[data-earlier]").hidden = true;
    scrollTo(0, 0);
  });
  show();
})();
