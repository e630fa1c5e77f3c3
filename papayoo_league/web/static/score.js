// Adds to the form for a round: the countdown, and the cards to tap. The server supplies all the
// words. Each edit is announced as an "edited" event.
"use strict";

const Pad = (() => {
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const fieldsOf = (pad) => all(pad, ".seat > input");
  const restOf = (field) => field.parentElement.querySelector("[name=rest]");
  const takerOf = (card) => card.nextElementSibling;
  const isChoice = (field) => field.type === "radio" || field.type === "checkbox";
  const own = (pad) => all(pad, "input").filter((field) => field.name.startsWith("card-") || field.closest(".seat, .segments, .takers"));
  const count = (pad) => Round.count(read(pad), all(pad, "[name=taker]").map((taker) => taker.value));

  // The form's own fields, as pairs of a name and a value.
  function read(pad) {
    return own(pad).filter((field) => (isChoice(field) ? field.checked : field.value)).map((field) => [field.name, field.value]);
  }

  // What the pairs do not say is as on a new form. A field that stays the same keeps its cursor.
  function write(pad, pairs) {
    const fresh = { mode: "points", die: "", taker: pad.querySelector("[name=taker]").value };
    for (const field of own(pad)) {
      const values = pairs.filter(([name]) => name === field.name).map((pair) => pair[1]);
      if (isChoice(field)) field.checked = values.length ? values.includes(field.value) : field.value === fresh[field.name];
      else if (field.value !== (values[0] ?? "")) field.value = values[0] ?? "";
    }
  }

  function showCards(pad, points) {
    const takers = all(pad, "[name=taker]");
    for (const card of all(pad, ".card")) {
      const seat = takers.findIndex((taker) => taker.value === takerOf(card).value) + 1;
      if (seat) card.dataset.seat = seat;
      else delete card.dataset.seat;
      card.querySelector("i").textContent = seat || "";
      card.setAttribute("aria-pressed", seat > 0);
      card.setAttribute("aria-label", [card.dataset.name, takers[seat - 1]?.dataset.name].filter(Boolean).join(", "));
    }
    takers.forEach((taker, seat) => (taker.parentElement.querySelector("b").textContent = points[seat]));
  }

  // Figures that were `refused` get no tick, though they add up.
  function show(pad, refused = false) {
    const mode = pad.elements.mode.value;
    const countdown = pad.querySelector(".countdown");
    for (const part of all(pad, "[data-needs-script]")) part.hidden = false;
    for (const part of all(pad, "[data-mode]")) part.hidden = part.dataset.mode !== mode;
    const { points, left, rest, whole, ...counted } = count(pad);
    const state = refused && whole ? "refused" : counted.state;
    if (mode === "cards") showCards(pad, points);
    fieldsOf(pad).forEach((field, seat) => {
      field.placeholder = whole && mode === "points" ? points[seat] : "";
      field.parentElement.classList.toggle("offered", seat === rest && !restOf(field).checked);
    });
    const resting = countdown.querySelector("[data-when=rest]");
    resting.textContent = rest < 0 ? "" : resting.dataset.words.replace("{name}", () => all(pad, "[name=taker]")[rest].dataset.name);
    countdown.className = `countdown ${state}`;
    countdown.querySelector("b").textContent = { done: "✓", unclear: "?", refused: "✗" }[state] ?? Math.abs(left);
    for (const words of all(countdown, "[data-when]")) words.hidden = words.dataset.when !== state;
  }

  function edited(pad) {
    // On a page that came back refused, the refusal was about other figures.
    pad.querySelector(".problem")?.remove();
    show(pad);
    pad.dispatchEvent(new Event("edited", { bubbles: true }));
  }

  document.addEventListener("input", ({ target }) => {
    const pad = target.closest(".pad");
    if (!pad || !own(pad).includes(target)) return;
    for (const field of fieldsOf(pad)) {
      const rest = restOf(field);
      if (target === rest && rest.checked) field.value = "";
      else if (target === field || target.name === "rest") rest.checked = false;
    }
    edited(pad);
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".pad .card, .pad [data-remaining]");
    if (!button) return;
    const taker = button.form.elements.taker.value;
    if (button.matches(".card")) takerOf(button).value = takerOf(button).value === taker ? "" : taker;
    else for (const card of all(button.form, ".card")) takerOf(card).value = takerOf(card).value || taker;
    edited(button.form);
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

  // A form that the browser sends by itself must say what it showed for its blanks.
  document.addEventListener("submit", ({ target }) => {
    if (target.matches(".pad:not([data-sends])") && count(target).whole) write(target, count(target).fields);
  });

  for (const pad of all(document, ".pad")) show(pad, Boolean(pad.querySelector(".problem")));
  return { read, write, show };
})();
