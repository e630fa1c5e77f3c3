// What this phone holds that the server does not: saved hands, and what is being typed.
// It is read afresh at each use, since another tab may have changed it.
"use strict";

const Outbox = (() => {
  const KEY = "papayoo.outbox.1";
  const PATIENCE = 15000;
  const DAY = 86400000;
  let memory = { hands: [], drafts: {}, tables: {} };
  let durable = true;

  function read() {
    try {
      const stored = durable && JSON.parse(localStorage.getItem(KEY));
      if (stored && Array.isArray(stored.hands) && stored.drafts && stored.tables) memory = stored;
    } catch {
      // Unreadable or forbidden: the next change finds out which.
    }
    return memory;
  }

  function change(edit) {
    edit(read());
    for (const [seats, table] of Object.entries(memory.tables)) {
      if (Date.now() - table.seen > DAY) delete memory.tables[seats];
    }
    try {
      localStorage.setItem(KEY, JSON.stringify(memory));
    } catch {
      durable = false;
    }
  }

  // Plain HTTP has no crypto.randomUUID.
  const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");

  const remove = (id) => change((box) => (box.hands = box.hands.filter((hand) => hand.id !== id)));

  async function ask(address, options) {
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), PATIENCE);
    try {
      const response = await fetch(address, { cache: "no-store", signal: giveUp.signal, ...options });
      return { response, text: await response.text() };
    } finally {
      clearTimeout(timer);
    }
  }

  // Only a receipt with the hand's own id is an answer: a wifi's login page answers 200 too.
  async function post(address, csrf, hand) {
    const body = new URLSearchParams(hand.fields);
    const age = Math.round((Date.now() - hand.at) / 1000);
    for (const pair of Object.entries({ hand: hand.id, seats: hand.seats, number: hand.number, age, csrf })) body.set(...pair);
    for (const mark of ["overtaken", "another"]) if (hand[mark]) body.set(mark, "yes");
    const receipt = JSON.parse((await ask(address, { method: "POST", body })).text);
    if (receipt.hand !== hand.id) throw new Error("Not a receipt");
    return receipt;
  }

  return { read, change, newId, remove, ask, post, isDurable: () => durable };
})();
