// Draws a table's page from what table-state.js says that it shows. The server's own parts are its
// HTML. Everything else only ever becomes text.
"use strict";

const draw = (() => {
  const byId = (id) => document.getElementById(id);
  const words = JSON.parse(byId("table").dataset.words);
  const say = (key, facts = {}) => words[key].replace(/\{(\w+)\}/g, (_whole, name) => facts[name]);
  const drawn = new WeakMap();

  // Drawing the same again would take a button from under a thumb, or the cursor from a field.
  function fill(holder, key, put) {
    const text = JSON.stringify(key);
    if (!holder || drawn.get(holder) === text) return;
    drawn.set(holder, text);
    const unfolded = [...holder.querySelectorAll("details[open]:not(#undo)")].map(({ id }) => id);
    holder.textContent = "";
    put(holder);
    for (const details of holder.querySelectorAll("details")) details.open = details.open || unfolded.includes(details.id);
  }

  const part = (id, html, key = html) => fill(byId(id), key, (holder) => (holder.innerHTML = html));
  const made = (id, key, make) => fill(byId(id), key, (holder) => holder.append(...make().filter(Boolean)));

  function make(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children.filter(Boolean));
    return element;
  }

  const strong = (text) => make("p", "", make("strong", "", text));
  const notice = (kind, title, ...more) => make("div", `notice ${kind}`, strong(title), ...more);

  function line(hand) {
    const seats = hand.names.map((name, seat) => make("span", "", make("bdi", "", name), "\u00a0", make("b", "", `${hand.points[seat] ?? "?"}`)));
    return make("p", "stored", make("strong", "", say("round", hand)), " ", ...seats.flatMap((seat) => [seat, " "]));
  }

  function button(does, { id = "", number }, style = "") {
    const element = make("button", style, say(does, { number }));
    element.type = "button";
    Object.assign(element.dataset, { does, hand: id, number, sure: say("sure") });
    return element;
  }

  // The server's sentences, one of the page's, or what can be said of a sum with no network.
  function problem({ said, word, sum }, ...more) {
    const own = word ? [say(word)] : sum === null ? [say("unreadable")] : [say("sum", { sum }), words.hints[sum]];
    const [detail, ...hints] = (said ?? own).filter(Boolean);
    const element = notice("problem", detail, hints.length && make("ul", "", ...hints.map((hint) => make("li", "", hint))), ...more);
    element.setAttribute("role", "alert");
    return element;
  }

  function top({ latest, said, refused, form, table }) {
    const figures = latest && make("span", "", latest.points.map((taken) => taken ?? "–").join(" · "));
    return [
      ...refused.map((hand) => problem({ said: [`${say("refused", hand)} ${hand.refused[0]}`, ...hand.refused.slice(1)] },
        line(hand), hand.canMend && button("mend", hand, "primary"), hand.canForget && button("forget", hand))),
      said && problem(said),
      form?.refusal && problem(form.refusal),
      form?.doubted && notice("problem", say("doubt", { number: form.number - 1 }), button("same", form), button("another", form)),
      table?.open && make("p", `latest ${latest?.what ?? ""}`, latest && make("strong", "", say(latest.what, latest)), " ", figures),
      !table && notice("", say("unknown")),
    ];
  }

  function onThePhone({ waiting, heldBy, canMend, isOver, revoked, elsewhere, handed, aside, stranded, form }, isDurable) {
    const queued = waiting.flatMap((hand) => [line(hand), canMend.includes(hand.id) && button("mend", hand)]);
    return [
      form?.replaces && button("leave", form),
      waiting.length && !isDurable && problem({ word: "fragile" }),
      waiting.length && notice("", heldBy ? say("held", { number: heldBy }) : say("waiting"), isOver && strong(say("last")), ...queued),
      ...revoked.map((hand) => problem({ word: "revoked" }, line(hand), button("forget", hand))),
      elsewhere.length && notice("", say("elsewhere"), ...elsewhere.flatMap((hand) => [line(hand), button("forget", hand)])),
      handed.length && notice("good", say("handed"), ...handed.map(line)),
      ...aside.map((typed) => notice("", say("unsaved"), line(typed), typed.whole && button("send", typed), button("forget", typed))),
      ...stranded.map((typed) => notice("", say("unsaved"), line(typed))),
    ];
  }

  function drawForm({ form, table }, html) {
    part("form", form ? html : "", form && [table.seats, table.names]);
    const pad = document.querySelector(".pad");
    if (!pad) return;
    pad.elements.number.value = form.number;
    pad.querySelector(".deal").textContent = say("deal", { ...form, cards: table.cards });
    pad.querySelector(".primary").textContent = say("save", form);
    [...pad.querySelectorAll(".so-far")].forEach((total, place) => {
      total.textContent = form.totals?.[place % table.names.length] ?? "";
      total.classList.toggle("leads", form.leads[place % table.names.length]);
    });
    Pad.write(pad, form.fields);
    Pad.show(pad, form.isRefused);
  }

  return (view, isDurable) => {
    const { table, form, question, hasWaiting, undoSaid } = view;
    const parts = table?.parts[document.documentElement.lang] ?? Object.values(table?.parts ?? {})[0];
    if (parts) {
      byId("heading").textContent = parts.heading;
      document.title = document.title.replace(/^[^·]*/, () => `${parts.heading} `);
      byId("tonight").hidden = !table.public;
      part("above", parts.above);
      part("question", question ? parts.question : "");
      drawForm(view, parts.form);
      part("below", parts.below);
    }
    // Neither is drawn again for a figure that is typed.
    const steady = { ...view, table: table && { open: table.open }, net: null, form: form && { ...form, fields: null } };
    made("top", [steady.latest, steady.said, steady.refused, steady.form, steady.table], () => top(steady));
    made("phone", [steady, isDurable], () => onThePhone(steady, isDurable));
    for (const kept of document.querySelectorAll("[data-kept]")) kept.hidden = kept.dataset.kept === `${question}`;
    for (const one of document.querySelectorAll("[data-sends]:not(.pad)")) one.setAttribute("aria-busy", view.isAsking);
    if (byId("undo")) byId("undo").hidden = hasWaiting;
    const isStuck = hasWaiting && table.played > 0 && view.net !== "up";
    made("undo-said", [undoSaid, isStuck], () => [undoSaid && problem(undoSaid), isStuck && make("p", "notes", say("no_undo"))]);
    byId("offline").hidden = view.net === "up";
    const outage = view.net !== "up" && say(form || view.net === "busy" ? view.net : "idle");
    if (outage && byId("offline").textContent !== outage) byId("offline").textContent = outage;
  };
})();
