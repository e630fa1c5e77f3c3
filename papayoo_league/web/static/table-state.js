// All that a phone knows, and how each event changes it. Nothing here touches the page, the network,
// the storage or the clock: table.js does, and tests/web/phone_state.js runs this in Node.
//
// state   hands   The outbox: saved, and not yet with the server. One may be `refused` or `revoked`.
//         drafts  By seats, the form. One that is `mending` a round is tied to that number, and has
//                 `parked` what was being typed. It `replaces` a hand, or else an undone round.
//         aside   What was typed for a round that can no longer take it.
//         links   By address, the server's `table`, and what this phone has done there.
//
// A table is what web/table/pages.py sends. Its `seats` are its session's id, then its players'.
"use strict";

const Table = (() => {
  const DAY = 86400000;
  // A refusal that comes this soon after Save finds the player still looking.
  const STILL_LOOKING = 10000;

  const sessionOf = ({ seats }) => seats?.split("-")[0];
  const playersOf = ({ seats }) => seats.split("-").slice(1);
  const counted = (typed) => Round.count(typed.fields, playersOf(typed));
  const same = (one, other) => Boolean(one && other) && `${one}` === `${other}`;
  const lastOf = (list) => list[list.length - 1];
  // The language is no part of a table's address.
  const linkOf = (address) => address.replace(/[?&]lang=\w+$/, "");

  const isOurs = (state, link, typed) => linkOf(typed.address) === link || sessionOf(typed) === sessionOf(state.links[link]?.table ?? {});
  const handsAt = (state, table) => state.hands.filter((hand) => hand.seats === table.seats);
  const ahead = (state, table) => handsAt(state, table).filter((hand) => hand.number > table.played);
  const following = (state, table) => Math.max(table.played, ...ahead(state, table).map((hand) => hand.number)) + 1;
  const draftAt = (state, table) => state.drafts[table.seats] ?? { fields: [] };
  const numberOf = (state, table) => draftAt(state, table).mending ?? following(state, table);
  const withAhead = (state, table, sums, until) =>
    sums.map((sum, seat) => ahead(state, table).reduce((total, hand) => total + (hand.number < until ? hand.points[seat] : 0), sum));

  // Whether the rounds that wait here end the game.
  function isOver(state, table) {
    if (!ahead(state, table).length || draftAt(state, table).mending) return false;
    return table.rounds ? following(state, table) > table.rounds : Math.max(...withAhead(state, table, table.points, Infinity)) >= table.until;
  }

  const takesRounds = (state, table) => Boolean(table?.open && !table.gone) && !isOver(state, table);
  // Until it is put right, the hands after it would arrive out of turn.
  const blocking = (state, table) => ahead(state, table).find((hand) => hand.refused);

  function setDraft(state, { link, at }, table, fields, more = {}) {
    const { seats, names } = table;
    state.drafts[seats] = { address: link, seats, names, fields, at, ...more };
    state.drafts[seats].number = numberOf(state, table);
  }

  function startMending(state, event, table, fields, more) {
    const draft = draftAt(state, table);
    if (draft.mending) stopMending(state, event, table);
    const before = counted({ seats: table.seats, fields }).points;
    const typed = draftAt(state, table).fields;
    // The same hand, typed a second time, must not come back as the next round.
    const parked = same(counted({ seats: table.seats, fields: typed }).points, before) ? [] : typed;
    setDraft(state, event, table, fields, { ...more, before, parked });
  }

  // The form goes on to the next round, with what was being typed for it.
  function clear(state, event, table) {
    const { parked, fields } = draftAt(state, table);
    setDraft(state, event, table, parked && !Round.isEmpty(parked) ? parked : Round.emptied(fields));
  }

  // Figures that are on no sheet and in no hand are kept, where their typist can see them.
  function setAside(state, { id }, draft) {
    const { points, fields, whole } = counted(draft);
    if (Round.isEmpty(draft.fields) || same(points, draft.before)) return;
    const { address, seats, names, number, at } = draft;
    state.aside.push({ id: `${id}-${state.aside.length}`, address, seats, names, number, at, points, fields, whole });
  }

  function stopMending(state, event, table) {
    const draft = draftAt(state, table);
    if (!same(counted(draft).points, table.last)) setAside(state, event, draft);
    clear(state, event, table);
  }

  // The server's table, from the page, a poll or a receipt.
  function take(state, event, link, sent) {
    const page = state.links[link];
    const old = page.table;
    page.news += 1;
    page.tag = null;
    if (sent.gone) return (page.table = { ...old, ...sent });
    const table = (page.table = { ...sent, parts: old?.since === sent.since ? { ...old.parts, ...sent.parts } : sent.parts });
    if (old?.since !== table.since) page.told = null;
    if (old?.seats === table.seats && table.played > old.played && !handsAt(state, table).some((hand) => same(hand.points, table.last))) {
      page.told = { what: "arrived" };
      const draft = state.drafts[table.seats];
      if (draft && !draft.mending && same(counted(draft).points, table.last)) clear(state, event, table);
      else if (draft && !Round.isEmpty(draft.fields)) draft.overtaken = true;
    }
    const { undoing } = page;
    if (undoing && table.state !== undoing.state) {
      if (table.seats === undoing.seats && table.played === undoing.played - 1) {
        startMending(state, event, table, undoing.undo, { mending: undoing.played });
        page.undoSaid = null;
      }
      page.undoing = null;
    }
    fitDrafts(state, event, link, table);
  }

  // No form stays on a round that is stored, on other seats, or on a game that is over.
  function fitDrafts(state, event, link, table) {
    const { mending, replaces } = draftAt(state, table);
    const hasItsTurn = replaces ? state.hands.some((hand) => hand.id === replaces) : mending === table.played + 1;
    if (mending && (mending <= table.played || !hasItsTurn)) stopMending(state, event, table);
    for (const draft of Object.values(state.drafts)) {
      if (sessionOf(draft) !== sessionOf(table) || (draft.seats === table.seats && table.open)) continue;
      setAside(state, event, draft);
      if (draft.parked) setAside(state, event, { ...draft, number: draft.number + 1, fields: draft.parked, before: null });
      delete state.drafts[draft.seats];
    }
  }

  function enqueue(state, hand, replaces) {
    const others = state.hands.filter(({ id }) => id !== replaces);
    const later = others.findIndex((one) => one.seats === hand.seats && one.number > hand.number);
    others.splice(later < 0 ? others.length : later, 0, hand);
    state.hands = others;
  }

  const mend = (state, event, table, hand) =>
    startMending(state, event, table, hand.fields, { mending: hand.number, replaces: hand.id, refusal: hand.refused && { said: hand.refused } });

  function save(state, event, page) {
    const { table } = page;
    const draft = draftAt(state, table);
    // A second tap finds an empty form, and a late one may find another round's.
    if (!takesRounds(state, table) || Round.isEmpty(draft.fields) || event.number !== numberOf(state, table)) return;
    const { points, fields, whole, sum, state: how } = counted(draft);
    const { seats, names } = table;
    const hand = { id: event.id, address: event.link, seats, names, number: event.number, fields, points, at: event.at };
    const replaced = state.hands.find(({ id }) => id === draft.replaces);
    if (!whole) {
      draft.refusal = { sum: how === "unclear" ? null : sum };
      // The server can say better where a miscount may be.
      if (how !== "unclear") page.asking = { id: event.id, check: hand };
    } else if (!draft.mending && !event.another && same(points, lastOf(ahead(state, table))?.points ?? table.last)) {
      draft.doubted = true;
    } else {
      // It may have got through already, and only its own id would tell.
      const isUnchanged = replaced && !replaced.refused && same(replaced.fields, fields);
      if (!isUnchanged) enqueue(state, { ...hand, another: event.another, overtaken: draft.overtaken && !event.another }, draft.replaces);
      clear(state, event, table);
      page.undoSaid = null;
    }
  }

  function receive(state, event, page) {
    const { outcome, said, table: sent } = event.receipt;
    const { id, link } = event.request;
    const hand = state.hands.find((one) => one.id === id);
    const isHere = link === event.link;
    const asked = page.asking?.id === id && page.asking;
    if (asked) page.asking = null;
    if (asked.undo && outcome !== "undone") page.undoing = null;
    // A poll may have overtaken this answer.
    if (isHere && !(sent.since < page.table?.since)) take(state, event, link, sent);
    const { table } = page;
    if (asked.undo) page.undoSaid = said.length ? { said } : null;
    else if (asked.check) {
      const draft = state.drafts[asked.check.seats];
      if (draft?.refusal && outcome === "refused" && same(counted(draft).fields, asked.check.fields)) draft.refusal = { said };
    } else if (asked) page.told = said.length ? { said } : outcome === "stored" ? { what: outcome } : null;
    if (!hand) return;

    if (outcome === "refused") hand.refused = said;
    else if (outcome === "revoked") hand.revoked = link;
    else state.hands = state.hands.filter((one) => one !== hand);
    if (outcome === "kept" && (!isHere || table.gone || !table.open)) page.handed.push(hand);
    if (!isHere || table.gone) return;
    if (outcome === "kept") {
      page.told = { what: "kept", number: hand.number, points: hand.points };
      page.kept.push(`${hand.points}`);
    } else if (!hand.refused && same(hand.points, table.last)) page.told = { what: outcome };
    fitDrafts(state, event, link, table);
    const draft = draftAt(state, table);
    const isLatest = hand === lastOf(ahead(state, table)) && event.at - hand.at < STILL_LOOKING;
    if (hand.refused && draft.replaces === id && same(counted(draft).points, hand.points)) draft.refusal = { said };
    else if (hand.refused && table.open && isLatest && !draft.mending && Round.isEmpty(draft.fields)) mend(state, event, table, hand);
  }

  // An undo and an answer are about the sheet as it is now, so neither waits for a network.
  function giveUp(page) {
    const { asking } = page;
    if (asking?.undo) page.undoSaid = { word: "silent" };
    else if (asking && !asking.check) page.told = { word: "silent" };
    page.asking = null;
  }

  function forgetOldLinks(state, at) {
    for (const [link, { seen }] of Object.entries(state.links)) if (Math.abs(at - seen) > 2 * DAY) delete state.links[link];
    for (const draft of Object.values(state.drafts)) {
      if (Math.abs(at - draft.at) > 2 * DAY && Round.isEmpty(draft.fields)) delete state.drafts[draft.seats];
    }
  }

  const EVENTS = {
    opened(state, event, page) {
      giveUp(page);
      Object.assign(page, { seen: event.at, handed: [], net: "up" });
      forgetOldLinks(state, event.at);
      // Back can show an old copy of the page.
      if (event.table && !(event.table.since < page.table?.since)) take(state, event, event.link, event.table);
    },
    polled(state, event, page) {
      page.net = "up";
      if (page.told?.word) page.told = null;
      if (event.news !== page.news) return; // It left before something newer came.
      if (event.table) take(state, event, event.link, event.table);
      page.tag = event.tag;
      if (event.isSettled && !page.asking) page.undoing = null;
    },
    answered(state, event, page) {
      page.net = "up";
      receive(state, event, page);
    },
    failed(_state, event, page) {
      page.net = event.busy ? "busy" : "down";
      if (event.request) giveUp(page);
    },
    edited(state, event, { table }) {
      if (!takesRounds(state, table) || event.seats !== table.seats) return;
      const { refusal, doubted, overtaken, ...draft } = draftAt(state, table);
      const isSame = same(counted({ ...table, ...draft }).fields, counted({ ...table, ...event }).fields);
      const kept = { ...(isSame && { refusal, doubted }), overtaken: overtaken && !Round.isEmpty(event.fields) };
      setDraft(state, event, table, event.fields, { ...draft, fields: event.fields, address: event.link, at: event.at, ...kept });
    },
    save,
    another: (state, event, page) => save(state, { ...event, another: true }, page),
    same: (state, event, { table }) => draftAt(state, table).doubted && clear(state, event, table),
    leave: (state, event, { table }) => draftAt(state, table).replaces && clear(state, event, table),
    mend(state, event, { table }) {
      const hand = table.open && ahead(state, table).find(({ id }) => id === event.hand);
      if (hand && draftAt(state, table).replaces !== hand.id) mend(state, event, table, hand);
    },
    send(state, event) {
      const typed = state.aside.find(({ id, whole }) => id === event.hand && whole);
      state.aside = state.aside.filter((one) => one !== typed);
      if (typed) enqueue(state, { ...typed, id: event.id });
    },
    forget(state, event, { table }) {
      for (const list of ["hands", "aside"]) state[list] = state[list].filter(({ id }) => id !== event.hand);
      if (table && !table.gone) fitDrafts(state, event, event.link, table);
    },
    undo(state, event, page) {
      const { seats, played, undo, state: fingerprint } = page.table;
      if (page.asking?.undo || !undo || handsAt(state, page.table).length || event.state !== fingerprint) return;
      page.asking = { id: event.id, undo: true, fields: [["undo", "yes"], ["seats", seats], ["state", fingerprint]] };
      Object.assign(page, { undoing: { seats, played, undo, state: fingerprint }, undoSaid: null });
    },
    answer(_state, event, page) {
      page.asking = page.asking?.fields ? page.asking : { id: event.id, fields: [["conflict", event.conflict], ["answer", event.answer]] };
    },
  };

  // An event has a `type`, the page's `link`, the time `at` which it came, and a random `id`.
  function next(before, event) {
    const state = { hands: [], drafts: {}, aside: [], links: {}, ...JSON.parse(JSON.stringify(before)) };
    state.links[event.link] = state.links[event.link] ?? { table: null, news: 0, kept: [], handed: [], seen: event.at };
    EVENTS[event.type](state, event, state.links[event.link]);
    return state;
  }

  // What to post next, if anything: its `id`, the `link` to post it to, and its `fields`.
  function request(state, link, at, isSignedIn = false) {
    const { table, asking } = state.links[link];
    const fieldsOf = (hand) => [
      ...hand.fields,
      ...Object.entries({ seats: hand.seats, number: hand.number, age: Math.round((at - hand.at) / 1000) }),
      ...["overtaken", "another"].filter((mark) => hand[mark]).map((mark) => [mark, "yes"]),
    ];
    if (asking) return { id: asking.id, link, fields: asking.fields ?? [...fieldsOf(asking.check), ["check", "yes"]] };
    // A renewed link takes over what the old one could not send.
    const target = (hand) => (isOurs(state, link, hand) && !table?.gone ? link : linkOf(hand.address));
    function isHeld(hand) {
      const draft = state.drafts[hand.seats];
      const played = state.links[target(hand)]?.table?.played ?? 0;
      const isChanging = draft?.replaces === hand.id && !same(counted(draft).points, hand.points);
      return isChanging || (hand.refused && hand.number > played);
    }
    const ready = state.hands.filter((hand, place) => {
      const isBehind = state.hands.slice(0, place + 1).some((one) => one.seats === hand.seats && isHeld(one));
      return !isBehind && !hand.refused && hand.revoked !== target(hand) && (isSignedIn || !target(hand).includes("/organiser/"));
    });
    const hand = ready.find((one) => isOurs(state, link, one)) ?? ready[0];
    return hand ? { id: hand.id, link: target(hand), fields: fieldsOf(hand) } : null;
  }

  // The last round in one line: what became of it, its number and its points.
  function latest(state, { table, told }) {
    const waiting = lastOf(ahead(state, table).filter((hand) => !hand.refused));
    if (waiting) return { what: "waits", number: waiting.number, points: waiting.points };
    if (told?.points) return told;
    const { last, removed, played } = table;
    if (removed) return { what: "removed", number: played + 1, points: removed };
    return last && { what: told?.what ?? "earlier", number: played, points: last };
  }

  function formOf(state, table) {
    const draft = draftAt(state, table);
    const number = numberOf(state, table);
    const { fields, refusal, doubted, replaces } = draft;
    const dealer = table.names[(table.dealer + number - 1 - table.played) % table.names.length];
    const totals = number > 1 || table.totals.some(Boolean) ? withAhead(state, table, table.totals, number) : null;
    // Only those who have played every round can lead.
    const lowest = totals && Math.min(...totals.filter((_total, seat) => table.ranked[seat]));
    const leads = table.ranked.map((ranked, seat) => ranked && totals?.[seat] === lowest);
    return { number, dealer, totals, leads, fields, refusal, doubted, replaces, isRefused: Boolean(refusal) };
  }

  // What the page shows.
  function view(state, link) {
    const page = state.links[link];
    const { table, told } = page;
    const works = Boolean(table && !table.gone);
    const form = takesRounds(state, table) ? formOf(state, table) : null;
    const ours = state.hands.filter((hand) => isOurs(state, link, hand));
    const waiting = ours.filter((hand) => !hand.refused && !(hand.revoked && !works));
    const mendable = works && table.open ? ahead(state, table) : [];
    const blocker = works && blocking(state, table);
    // Its buttons add an old hand, so they never stand above a new one.
    const isIdle = form && Round.isEmpty(form.fields) && !mendable.length;
    const isStranded = (draft) => !works && isOurs(state, link, draft) && !Round.isEmpty(draft.fields);
    return {
      table,
      form,
      net: page.net,
      latest: works && table.open ? latest(state, page) : null,
      said: told?.said || told?.word ? told : null,
      question: isIdle && page.kept.includes(`${table.question?.points}`) ? table.question.id : null,
      isAsking: Boolean(page.asking?.fields),
      refused: ours.filter((hand) => hand.refused && hand.id !== form?.replaces).map((hand) => ({
        ...hand,
        canMend: mendable.includes(hand),
        canForget: !mendable.includes(hand) || hand === lastOf(mendable),
      })),
      waiting,
      heldBy: blocker && waiting.some((hand) => hand.number > blocker.number) ? blocker.number : null,
      canMend: waiting.filter((hand) => mendable.includes(hand) && hand.id !== form?.replaces).map(({ id }) => id),
      isOver: works && table.open && !form,
      revoked: state.hands.filter((hand) => hand.revoked && !waiting.includes(hand) && !hand.refused),
      elsewhere: state.hands.filter((hand) => !ours.includes(hand) && !(hand.revoked && !hand.refused)),
      handed: page.handed,
      aside: state.aside.filter((typed) => isOurs(state, link, typed)),
      stranded: Object.values(state.drafts).filter(isStranded).map((draft) => ({ ...draft, points: counted(draft).points })),
      hasWaiting: works && handsAt(state, table).length > 0,
      undoSaid: page.undoSaid,
    };
  }

  return { next, request, view, linkOf };
})();
