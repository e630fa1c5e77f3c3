// Plays table-state.js at random: two or three phones at one table, a network that loses and delays,
// and a small model of the server. `node phone_state.js FOLDER STEPS [SEED]` prints what it counted.
"use strict";

const assert = require("node:assert");
const fs = require("node:fs");

const [folder, steps, firstSeed = 1] = process.argv.slice(2);
const source = ["round.js", "table-state.js"].map((name) => fs.readFileSync(`${folder}/${name}`, "utf8")).join("\n");
const { Round, Table } = new Function(`${source}; return { Round, Table };`)();

const counts = {};
const count = (what) => (counts[what] = (counts[what] ?? 0) + 1);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function generator(seed) {
  let state = Math.imul(seed, 2654435761);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

// It follows club/play/hands.py, but for the questions that depend on time.
class Server {
  constructor(length) {
    Object.assign(this, { length, players: ["1", "2", "3", "4"], key: 1, since: 1, rounds: [], kept: [], removed: null, canUndo: false });
    this.receipts = new Map();
  }

  get link() { return `/table?key=7.${this.key}`; }
  get seats() { return ["7", ...this.players].join("-"); }
  get totals() { return this.players.map((player) => sum(this.rounds.map((round) => round.taken[player] ?? 0))); }
  get isOpen() { return this.length.rounds ? this.rounds.length < this.length.rounds : Math.max(...this.totals) < this.length.until; }

  table(link) {
    if (link !== this.link) return { gone: true, parts: {} };
    const last = this.rounds.at(-1)?.seats === this.seats ? this.rounds.at(-1) : null;
    const question = [...this.kept].reverse().find((hand) => hand.played === this.rounds.length && hand.seats === this.seats);
    return {
      ...this.length,
      seats: this.seats, names: this.players, since: this.since, state: `${this.since}`, dealer: 0, parts: {}, ranked: this.players.map(Boolean),
      open: this.isOpen, totals: this.totals, points: this.totals, played: this.rounds.length, last: last?.points ?? null,
      undo: last && this.canUndo ? [["mode", "points"], ...this.players.map((player) => [`points-${player}`, `${last.taken[player]}`])] : null,
      removed: this.removed,
      question: question && this.isOpen ? { id: question.id, points: question.points } : null,
    };
  }

  changed(canUndo, removed = null) {
    Object.assign(this, { since: this.since + 1, canUndo, removed });
  }

  store(hand) {
    assert(!this.rounds.some(({ id }) => id === hand.id), "A hand was stored twice");
    this.rounds.push({ ...hand, taken: Object.fromEntries(this.players.map((player, seat) => [player, hand.points[seat]])) });
    this.changed(true);
    return "stored";
  }

  // As the real one does, it works the points out from the fields, and trusts nothing else.
  read({ id, fields }) {
    const form = Object.fromEntries(fields);
    const players = form.seats.split("-").slice(1);
    const cardsOf = (player) => fields.filter(([name, taker]) => name.startsWith("card-") && taker === player);
    const typed = players.map((player) =>
      form.mode === "cards" ? sum(cardsOf(player).map(([name]) => Number(name.slice(6)) || 40)) : form.rest === player ? 0 : Number(form[`points-${player}`]));
    const points = typed.map((taken, seat) => (form.rest === players[seat] ? 250 - sum(typed) : taken));
    return { id, seats: form.seats, number: Number(form.number), points, isCheck: Boolean(form.check) };
  }

  receive(hand) {
    if (this.receipts.has(hand.id)) return this.receipts.get(hand.id) === "kept" ? "kept" : "already";
    const isPossible = sum(hand.points) === 250 && hand.points.filter((taken) => taken === 1).length < 2;
    if (!isPossible) return "refused";
    assert(!hand.isCheck, "A whole hand was sent only to be checked");
    const fits = hand.seats === this.seats && hand.number === this.rounds.length + 1 && this.isOpen;
    const isThere = `${this.rounds[hand.number - 1]?.points}` === `${hand.points}`;
    const outcome = isThere ? "already" : fits ? this.store(hand) : "kept";
    if (outcome === "kept") this.kept.push({ ...hand, played: this.rounds.length });
    this.receipts.set(hand.id, outcome);
    return outcome;
  }

  outcomeOf(request) {
    const form = Object.fromEntries(request.fields);
    const table = this.table(request.link);
    if (table.gone) return "revoked";
    if (form.undo) {
      if (!table.undo || form.state !== table.state) return "refused";
      this.changed(false, this.rounds.pop().points);
      return "undone";
    }
    if (!form.conflict) return this.receive(this.read(request));
    if (form.conflict !== table.question?.id) return "refused";
    return this.store(...this.kept.splice(this.kept.findIndex(({ id }) => id === form.conflict), 1));
  }
}

class Game {
  constructor(seed) {
    this.random = generator(seed);
    this.server = new Server(this.pick([{ rounds: 2 }, { rounds: 4 }, { rounds: 8 }, { until: 300 }]));
    Object.assign(this, { seed, at: 0, ids: 0, trail: [], deals: new Set(), deal: null });
    this.saved = new Map(); // By a hand's id, what the form showed when it was saved.
    this.phones = Array.from({ length: this.pick([2, 3]) }, (_none, name) => ({ name, state: {}, isOnline: true, undone: new Map() }));
    this.phones.forEach((phone) => this.scan(phone));
  }

  pick(items) { return items[Math.floor(this.random() * items.length)]; }
  view(phone) { return Table.view(phone.state, phone.link); }
  shown(phone) { return Round.count(this.view(phone).form.fields, this.view(phone).table.seats.split("-").slice(1)); }

  tell(phone, type, facts = {}) {
    const event = { type, link: phone.link, at: (this.at += this.pick([100, 1000, 20000])), id: `id${(this.ids += 1)}`, ...facts };
    this.trail.push(`${phone.name} ${JSON.stringify({ ...event, table: event.table?.played, receipt: event.receipt?.outcome })}`);
    const before = JSON.stringify(phone.state);
    const state = Table.next(phone.state, event);
    assert.equal(JSON.stringify(phone.state), before, "The state was changed in place");
    phone.state = JSON.parse(JSON.stringify(state));
    if (type !== "edited") this.checkPage(phone);
    return event.id;
  }

  // Every deal differs from all others, so that it can be followed.
  newDeal(seats) {
    for (;;) {
      const points = Array.from({ length: seats - 1 }, () => this.pick([0, 0, 2 + Math.floor(this.random() * 58)]));
      if (this.random() < 0.1) points.splice(0, 2, 1, 1);
      points.splice(Math.floor(this.random() * seats), 0, 250 - sum(points));
      if (!this.deals.has(`${points}`)) return this.deals.add(`${points}`) && points;
    }
  }

  scan(phone) {
    Object.assign(phone, { link: this.server.link, post: null, poll: null });
    this.tell(phone, "opened", { table: this.server.table(phone.link) });
  }

  // A tab that was discarded, or Back: the page has no table, or an old one.
  reopen(phone) {
    if (phone.post && !phone.post.receipt && this.random() < 0.5) this.arrive(phone);
    Object.assign(phone, { post: null, poll: null });
    this.tell(phone, "opened", { table: this.pick([null, phone.oldTable?.link === phone.link ? phone.oldTable.table : null]) });
  }

  type(phone) {
    const { form, table } = this.view(phone);
    if (!form) return;
    const players = table.seats.split("-").slice(1);
    const isShared = this.deal?.length === players.length && this.random() < 0.25;
    const points = (this.deal = isShared ? this.deal : this.newDeal(players.length));
    let fields = players.map((player, seat) => [`points-${player}`, `${points[seat]}`]);
    const way = this.pick(["whole", "whole", "no zeros", "last left empty", "part", "miscount", "emptied", "cards"]);
    if (way === "no zeros") fields = fields.filter((field) => field[1] !== "0");
    if (way === "last left empty") fields.pop();
    if (way === "part") fields = fields.slice(0, 1);
    if (way === "miscount") fields[0][1] = `${points[0] + 40}`;
    if (way === "emptied") fields = [];
    if (way === "cards") fields = [...Array(20).keys()].map((rank) => `P${rank + 1}`).concat("papayoo").map((card) => [`card-${card}`, this.pick(players)]);
    this.tell(phone, "edited", { seats: table.seats, fields: [["mode", way === "cards" ? "cards" : "points"], ...fields] });
    phone.undone.delete(`${this.shown(phone).points}`); // They were typed again.
    this.checkPage(phone);
  }

  save(phone, type = "save") {
    const { form, table } = this.view(phone);
    if (!form) return;
    const { points, whole } = this.shown(phone);
    const before = phone.state.hands;
    const id = this.tell(phone, type, { number: form.number });
    const after = this.view(phone).form;
    const isQueued = phone.state.hands.some((hand) => hand.id === id);
    if (whole && !Round.isEmpty(form.fields)) assert(isQueued || after?.doubted || before.some((hand) => `${hand.points}` === `${points}`), "Save did nothing");
    if (!isQueued) return;
    count("saved");
    this.saved.set(id, { phone, points, number: form.number, seats: table.seats });
    this.saved.delete(form.replaces);
    phone.undone.delete(`${points}`);
    if (this.random() < 0.3 && after && Round.isEmpty(after.fields)) {
      this.tell(phone, "save", { number: this.pick([form.number, after.number]) });
      assert.deepEqual(this.view(phone).form, after, "A second tap changed the form");
    }
  }

  // Any of the buttons that are on the page.
  press(phone) {
    const { form, table, refused, canMend, aside, question, hasWaiting } = this.view(phone);
    const buttons = [
      ...canMend.map((hand) => ["mend", { hand }]),
      ...refused.filter((hand) => hand.canMend).map(({ id }) => ["mend", { hand: id }]),
      ...[...refused.filter((hand) => hand.canForget), ...aside].map(({ id }) => ["forget", { hand: id }]),
      ...aside.filter(({ whole }) => whole).map(({ id }) => ["send", { hand: id }]),
      ...(form?.replaces ? [["leave"]] : []),
      ...(form?.doubted ? [["same"], ["another"]] : []),
      ...(question ? [["answer", { conflict: question, answer: "another" }]] : []),
      ...(table.undo && !table.gone && !hasWaiting ? [["undo", { state: table.state }]] : []),
    ];
    if (!buttons.length) return;
    const [type, facts] = this.pick(buttons);
    count(type);
    if (type === "another") return this.save(phone, type);
    const id = this.tell(phone, type, facts);
    if (type === "send") this.saved.set(id, { ...aside.find((one) => one.id === facts.hand), phone });
    if (type === "forget") this.saved.delete(facts.hand);
  }

  // A request leaves, reaches the server and is answered, at three different times.
  post(phone) {
    if (!phone.post) {
      const request = Table.request(phone.state, phone.link, this.at);
      phone.post = request && { request };
      if (request) this.checkLeaving(phone, request);
    } else if (!phone.isOnline) {
      this.tell(phone, "failed", { request: phone.post.request });
      count(phone.post.receipt ? "answers lost" : "requests lost");
      phone.post = null;
    } else if (!phone.post.receipt) this.arrive(phone);
    else {
      this.tell(phone, "answered", phone.post);
      count(phone.post.receipt.outcome);
      phone.post = null;
    }
  }

  arrive(phone) {
    const { request } = phone.post;
    const outcome = this.server.outcomeOf(request);
    const said = outcome === "refused" || outcome === "revoked" ? ["No."] : [];
    phone.post.receipt = { hand: request.id, outcome, said, table: this.server.table(request.link) };
  }

  poll(phone) {
    const { news, asking } = phone.state.links[phone.link];
    if (!phone.poll) return (phone.poll = { news, isSettled: !asking, table: this.server.table(phone.link), tag: "" });
    this.tell(phone, ...(phone.isOnline ? ["polled", phone.poll] : ["failed"]));
    if (!phone.poll.table.gone && this.random() < 0.2) phone.oldTable = { link: phone.link, table: phone.poll.table };
    phone.poll = null;
  }

  organise() {
    const { server } = this;
    const deed = this.pick(["renew", "reseat", "annul", "settle"]);
    if (deed === "renew") server.key += 1;
    if (deed === "settle") server.kept.shift();
    if (deed === "annul" && server.isOpen) server.rounds.push({ seats: server.seats, points: null, taken: {} });
    if (deed === "reseat") server.players = this.pick([["1", "2", "3", "4"], ["1", "2", "4"], ["1", "2", "3", "4", "5"]]);
    if (deed === "annul" || deed === "reseat") server.changed(false);
    this.trail.push(`organiser: ${deed}`);
  }

  checkLeaving(phone, request) {
    const shown = this.saved.get(request.id);
    if (!request.fields.some(([name]) => name === "number") || request.fields.some(([name]) => name === "check")) return;
    const { points, number, seats } = this.server.read(request);
    assert.deepEqual({ points, number, seats }, { points: shown?.points, number: shown?.number, seats: shown?.seats }, "What is sent is not what the form showed");
    const { played } = this.view(phone).table;
    const isOutOfTurn = phone.state.hands.some((hand) => hand.refused && hand.seats === seats && played < hand.number && hand.number < number);
    assert(!isOutOfTurn, "A hand was sent ahead of a refused one");
  }

  checkPage(phone) {
    const { form, table, aside, question } = this.view(phone);
    const { last, played, seats } = phone.before?.table ?? {};
    // Once this phone hears of its own undo, those figures belong in that round's form or nowhere.
    if (phone.wasUndoing && table.played === played - 1 && table.seats === seats) phone.undone.set(`${last}`, played);
    for (const { id, points } of aside) {
      assert(!phone.undone.has(`${points}`) || phone.before.aside.some((one) => one.id === id), "Undone figures are offered as never saved");
    }
    Object.assign(phone, { before: { table, aside }, wasUndoing: Boolean(phone.state.links[phone.link].undoing) });
    if (!form) return;
    assert(form.number > table.played, "The form is on a stored round");
    assert(!question || Round.isEmpty(form.fields), "An old hand's button stands above a new hand");
    const { points, fields } = this.shown(phone);
    const undoneAs = phone.undone.get(`${points}`);
    assert(!undoneAs || undoneAs === form.number, "Undone figures are in another round's form");
    if (form.refusal?.sum) assert.equal(form.refusal.sum, Round.count(fields, table.seats.split("-").slice(1)).sum, "A refusal outlived its figures");
  }

  step() {
    const phone = this.pick(this.phones);
    const deeds = { type: 5, save: 5, press: 4, post: 14, poll: 5 };
    const rare = this.random();
    if (rare < 0.05) phone.isOnline = this.random() < 0.65;
    else if (rare < 0.06) this.organise();
    else if (rare < 0.08) this.reopen(phone);
    else if (rare < 0.1 && phone.isOnline) this.scan(phone);
    else this[this.pick(Object.entries(deeds).flatMap(([deed, weight]) => Array(weight).fill(deed)))](phone);
    count("steps");
  }

  // The wifi is back, and each phone is left with the form on no earlier hand.
  finish() {
    for (const phone of this.phones) {
      phone.isOnline = true;
      this.scan(phone);
      for (let turn = 0; turn < 300; turn += 1) {
        const { form, refused } = this.view(phone);
        if (form?.replaces) this.tell(phone, "leave");
        else if (phone.post || Table.request(phone.state, phone.link, this.at)) this.post(phone);
        else if (refused.length) this.saved.delete(refused[0].id) && this.tell(phone, "forget", { hand: refused[0].id });
        else break;
      }
      assert.deepEqual(phone.state.hands, [], "A hand never leaves the phone");
    }
    for (const id of this.saved.keys()) assert(this.server.receipts.has(id), "A hand was lost");
    count("games");
  }
}

for (let seed = Number(firstSeed); (counts.steps ?? 0) < Number(steps); seed += 1) {
  const game = new Game(seed);
  try {
    for (let step = 0; step < 250; step += 1) game.step();
    game.finish();
  } catch (error) {
    console.error(`${game.trail.slice(-25).join("\n")}\nSeed ${seed}: ${error.stack}`);
    process.exit(1);
  }
}
console.log(JSON.stringify(counts));
