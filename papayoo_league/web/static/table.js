// A table's page: a saved hand goes into the outbox, and is sent from there, in order, whenever
// there is a network. The sheet follows the server, and what is being typed stays.
"use strict";

(() => {
  const EVERY = 4000;
  const DOUBLE_TAP = 400;
  const { address, csrf } = document.getElementById("phone").dataset;
  const byId = (id) => document.getElementById(id);
  const pad = () => document.querySelector(".pad");
  const sessionOf = (hand) => Number(hand.seats.split("-")[0]);
  const isStuck = (hand) => hand.refused || hand.revoked;
  const isScore = ([name]) => name === "rest" || /^(points|card)-/.test(name);

  let table = JSON.parse(byId("table").dataset.table); // null once the link no longer works
  let said = [];
  let tag = null;
  let sending = false;
  let answers = 0; // A poll that began before the latest answer shows an older sheet.
  let quietUntil = 0; // A link that was replaced is seldom asked about again.
  let lastSave = 0;
  let doubted = null;
  let undoing = null; // The table as it was at an undo whose answer was lost.
  const handedOver = [];

  const isOurs = (hand) => hand.address === address || (table && sessionOf(table) === sessionOf(hand));
  const ownHands = () => Outbox.read().hands.filter((hand) => hand.seats === table?.seats);
  const draftHere = () => (pad() ? Outbox.read().drafts[table.seats] : undefined);
  const following = () => Math.max(table.played, ...ownHands().map((hand) => hand.number)) + 1;
  // A hand that is being mended keeps its number, whatever has reached the sheet meanwhile.
  const numberNow = () => draftHere()?.mending ?? following();

  function draw() {
    const box = Outbox.read();
    const waiting = box.hands.filter((hand) => isOurs(hand) && !isStuck(hand));
    const ahead = ownHands().filter((hand) => hand.number > table.played);
    const withAhead = (sums) => sums.map((sum, seat) => ahead.reduce((total, hand) => total + hand.points[seat], sum));
    const form = pad();
    const over = form && ahead.length > 0 && !draftHere() && (table.rounds ? following() > table.rounds : Math.max(...withAhead(table.points)) >= table.until);
    Waiting.draw({
      said,
      doubt: draftHere()?.id === doubted && draftHere() && { id: doubted, number: numberNow() },
      waiting,
      over,
      handedOver,
      seats: form && table.seats,
      totals: form && waiting.length && waiting[waiting.length - 1].seats === table.seats && withAhead(table.totals),
      elsewhere: box.hands.filter((hand) => !isOurs(hand) && !isStuck(hand)),
      stuck: box.hands.filter(isStuck),
      unsaved: Object.values(box.drafts).filter((draft) => isOurs(draft) && !(form && draft.seats === table.seats)),
      fragile: waiting.length && !Outbox.isDurable(),
    });
    if (byId("undo")) byId("undo").hidden = ahead.length > 0;
    if (!form) return;
    const number = numberNow();
    const dealer = table.names[(table.dealer + number - 1 + table.played * (table.names.length - 1)) % table.names.length];
    form.hidden = over;
    form.querySelector(".deal").textContent = Waiting.say("deal", { number, dealer, cards: form.dataset.cards });
    form.querySelector(".primary").textContent = Waiting.say("save", { number });
  }

  // Notes what the form holds. Any edit makes it another hand, with another id.
  function keepDraft(more = {}) {
    const [fields, before] = [Pad.read(pad()), draftHere()];
    const { points, state } = Pad.count(pad());
    const { seats, names } = table;
    const draft = { ...before, id: Outbox.newId(), address, seats, names, number: numberNow(), fields, points, whole: state === "done", at: Date.now(), ...more };
    Outbox.change((box) => {
      if (fields.some(isScore)) box.drafts[seats] = draft;
      else delete box.drafts[seats];
    });
  }

  function fill(fields, more) {
    Outbox.change((box) => delete box.drafts[table.seats]);
    Pad.write(pad(), fields);
    keepDraft(more);
  }

  function restoreDraft() {
    if (draftHere()) Pad.write(pad(), draftHere().fields);
    else if (pad()) {
      Pad.show();
      keepDraft();
    }
  }

  const parse = (html) => new DOMParser().parseFromString(html, "text/html");

  function follow(page, own) {
    const before = table;
    table = JSON.parse(page.getElementById("table").dataset.table);
    if (table) Outbox.change((box) => (box.tables[table.seats] = { ...table, seen: Date.now() }));
    const moved = before?.since !== table?.since || before?.seats !== table?.seats;
    // "Round 2 is stored" stays up until there is something new to say.
    if (own || moved || JSON.stringify(before?.shown) !== JSON.stringify(table?.shown)) {
      for (const id of ["above", "below"]) byId(id).replaceWith(page.getElementById(id).cloneNode(true));
    }
    document.querySelector("h1").replaceWith(page.querySelector("h1").cloneNode(true));
    if (before?.seats !== table?.seats || !pad() !== !page.querySelector(".pad")) {
      byId("form").replaceWith(page.getElementById("form").cloneNode(true));
      restoreDraft();
    }
    if (!own && table && table.seats === before?.seats && table.played > before.played) othersRoundArrived();
    if (undoing && pad() && table.seats === undoing.seats && table.played === undoing.played - 1) {
      takeBack(Array.from(pad().querySelectorAll(".seat > input"), ({ name }, seat) => [name, `${undoing.last[seat]}`]));
    }
    if (moved) undoing = null;
    draw();
  }

  // What was being typed for the next round comes back once the undone one is saved again.
  const takeBack = (points) => fill([...points, ["mode", "points"]], { mending: table.played + 1, after: draftHere()?.fields });

  function othersRoundArrived() {
    if (draftHere()) Outbox.change((box) => (box.drafts[table.seats].overtaken = true));
    const arrived = document.querySelector("[data-arrived]");
    if (!arrived) return;
    arrived.hidden = false;
    document.querySelector("[data-earlier]").hidden = true;
  }

  function take(hand, receipt) {
    const { outcome } = receipt;
    const ours = isOurs(hand);
    const done = ["stored", "already", "kept"].includes(outcome);
    answers += 1;
    Outbox.change((box) => {
      const held = box.hands.find((one) => one.id === hand.id);
      if (done) box.hands = box.hands.filter((one) => one !== held);
      else if (held && outcome === "revoked") held.revoked = ours ? address : hand.address;
      else if (held) held.refused = receipt.said;
    });
    if (ours) follow(parse(receipt.page), true);
    if (outcome === "kept" && !(ours && table)) handedOver.push(hand);
    if (outcome === "kept" && ours) scrollTo(0, 0);
    // With nothing after it, a refused hand goes straight back into the form.
    if (outcome === "refused" && pad() && !draftHere() && ownHands().pop()?.id === hand.id) {
      mend({ ...hand, refused: true });
      said = receipt.said;
    }
    draw();
  }

  function sendable(hand) {
    const mended = draftHere()?.replaces === hand.id && `${draftHere().points}` !== `${hand.points}`;
    if (hand.refused || mended) return false;
    // A renewed link takes over what the old one could not send.
    if (hand.revoked) return Boolean(table) && isOurs(hand) && hand.revoked !== address;
    return isOurs(hand) || csrf || !hand.address.includes("/organiser/");
  }

  function next() {
    const ready = Outbox.read().hands.filter(sendable);
    return ready.find(isOurs) ?? ready[0];
  }

  async function flush() {
    if (sending) return;
    sending = true;
    try {
      for (let hand; (hand = next()); ) {
        take(hand, await Outbox.post(isOurs(hand) ? address : hand.address, csrf, hand));
        byId("offline").hidden = true;
      }
    } finally {
      sending = false;
    }
  }

  async function poll() {
    if (performance.now() < quietUntil) return;
    const begun = answers;
    const { response, text } = await Outbox.ask(address, { headers: tag ? { "If-None-Match": tag } : {} });
    if (response.status === 304) return;
    if (response.status === 404) quietUntil = performance.now() + 1000 * response.headers.get("Retry-After");
    const page = parse(text);
    if (response.status >= 500 || response.status === 429 || !page.querySelector("[name=generator][content=papayoo-league]")) throw new Error("No answer");
    if (!page.getElementById("table")) return location.replace(address); // The sign-in has ended.
    if (sending || begun !== answers) return;
    tag = response.headers.get("ETag");
    follow(page, false);
  }

  function reached(ok) {
    byId("offline").hidden = ok;
    if (ok && said[0] === Waiting.say("silent")) said = [];
    draw();
  }

  const catchUp = () => flush().finally(() => (sending ? null : poll())).then(() => reached(true), () => reached(false));

  function mend(hand) {
    // One that could still be sent stays in the outbox until its replacement is saved.
    if (hand.refused) Outbox.remove(hand.id);
    fill(hand.fields, { mending: hand.number, replaces: hand.id });
  }

  function enqueue(draft) {
    Outbox.change((box) => {
      box.hands = [...box.hands.filter((hand) => hand.id !== draft.replaces), draft];
      box.hands.sort((one, other) => (one.seats === other.seats ? one.number - other.number : 0));
      delete box.drafts[draft.seats];
    });
  }

  async function save(another = false) {
    if (Date.now() - lastSave < DOUBLE_TAP && !draftHere()) return;
    lastSave = Date.now();
    said = [];
    const { state, left } = Pad.count(pad());
    if (`${draftHere()?.fields}` !== `${Pad.read(pad())}`) keepDraft();
    const hand = { ...draftHere(), number: numberNow(), at: Date.now(), another };
    // With a network it is the server that asks, and the organiser sees what is left unanswered.
    const last = ownHands().pop()?.points ?? (byId("offline").hidden ? null : table.last);
    if (state === "done" && !another && !hand.mending && `${last}` === `${hand.points}`) {
      doubted = hand.id;
      draw();
      return scrollTo(0, 0);
    }
    if (state === "done") {
      enqueue(hand);
      fill(hand.after ?? []);
      document.activeElement.blur();
      draw();
      scrollTo(0, 0);
      return flush().then(() => reached(true), () => reached(false));
    }
    // The server can say where a miscount may be, and reads cards that this script does not.
    said = [state === "left" || state === "over" ? Waiting.say("sum", { sum: 250 - left }) : Waiting.say("unreadable")];
    draw();
    scrollTo(0, 0);
    const receipt = hand.id && !ownHands().length && (await Outbox.post(address, csrf, hand).catch(() => null));
    if (!receipt || draftHere()?.id !== hand.id) return;
    said = receipt.said;
    if (!said.length) fill([]);
    take(hand, receipt);
  }

  // An undo, or the answer to a question. Neither can wait for a network.
  async function send(form) {
    const body = new URLSearchParams(new FormData(form));
    const before = table;
    const page = parse((await Outbox.ask(address, { method: "POST", body }).catch(() => ({ text: "" }))).text);
    const answered = page.getElementById("table");
    undoing = !answered && body.has("undo") && before.last ? before : null;
    if (!answered) throw new Error("No answer");
    answers += 1;
    said = [];
    follow(page, true);
    const undone = body.has("undo") && pad() && page.querySelector(".pad");
    if (undone && Pad.read(undone).some(isScore)) {
      takeBack(Pad.read(undone).filter(([name]) => name !== "mode"));
      draw();
    }
    scrollTo(0, 0);
  }

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.matches("[data-sends]")) return;
    event.preventDefault();
    if (form === pad()) return save();
    if (form.getAttribute("aria-busy") === "true") return;
    form.setAttribute("aria-busy", true);
    await send(form).catch(() => (said = [Waiting.say("silent")]));
    form.removeAttribute("aria-busy");
    draw();
  });

  document.addEventListener("edited", () => {
    keepDraft();
    draw();
  });

  byId("phone").addEventListener("click", ({ target }) => {
    const { does, hand: id } = target.dataset;
    const box = Outbox.read();
    const hand = [...box.hands, ...Object.values(box.drafts)].find((one) => one.id === id);
    if (!hand) return;
    if (does === "forget" && !target.dataset.sure) {
      target.dataset.sure = target.textContent = Waiting.say("sure");
      return;
    }
    said = does === "mend" && draftHere() ? [Waiting.say("busy")] : [];
    if (does === "mend" && !said.length) mend(hand);
    if (does === "send") enqueue(hand);
    if (does === "same") fill([]);
    if (does === "another") save(true);
    if (does === "forget") {
      Outbox.remove(id);
      Outbox.change((now) => now.drafts[hand.seats]?.id === id && delete now.drafts[hand.seats]);
    }
    draw();
    if (does === "send") catchUp();
  });

  async function keepUp() {
    if (!document.hidden) await catchUp();
    setTimeout(keepUp, EVERY);
  }

  addEventListener("online", catchUp);
  addEventListener("pageshow", ({ persisted }) => persisted && (restoreDraft(), catchUp()));
  // Another tab of this table shares its draft.
  addEventListener("storage", () => {
    if (pad() && `${draftHere()?.fields ?? []}` !== `${Pad.read(pad())}`) Pad.write(pad(), draftHere()?.fields ?? []);
    draw();
  });
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());

  // Back can show an old copy of the page. The phone may know the sheet better.
  const known = table && Outbox.read().tables[table.seats];
  if (known && known.since > table.since) table = { ...known, shown: table.shown };
  restoreDraft();
  draw();
  if (Outbox.read().hands.length || known) catchUp();
  setTimeout(keepUp, EVERY);
})();
