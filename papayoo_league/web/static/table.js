// A table's page. Taps and answers become events, table-state.js makes the next state of each, and
// this stores it, draws it and posts what it asks for.
"use strict";

window.Phone = (() => {
  if (window.parent !== window) return null; // It is only being put in the cache.
  const KEY = "papayoo.outbox.1";
  const EVERY = 4000;
  const PATIENCE = 15000;
  const holder = document.getElementById("table");
  const { address, csrf, worker } = holder.dataset;
  const link = Table.linkOf(address);
  const language = document.documentElement.lang;
  const pad = () => document.querySelector(".pad");
  const withQuery = (to, query) => `${to}${to.includes("?") ? "&" : "?"}${query}`;
  // Plain HTTP has no crypto.randomUUID.
  const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");

  let memory = {};
  let isDurable = true;
  let isPosting = false;
  let isPolling = false;
  let polls = 0;
  let shell = "missing";
  let quietUntil = 0;
  let staysOnTable = false;

  // It is read afresh at each use, since another tab may have changed it.
  function read() {
    try {
      const stored = isDurable && JSON.parse(localStorage.getItem(KEY));
      if (Array.isArray(stored?.hands) && stored.drafts) memory = stored.links?.[link] ? stored : { ...stored, links: { ...memory.links, ...stored.links } };
    } catch {
      // Unreadable or forbidden: the next change finds out which.
    }
    return memory;
  }

  const view = () => Table.view(read(), link);

  function dispatch(type, facts = {}) {
    memory = Table.next(read(), { type, link, at: Date.now(), id: newId(), ...facts });
    try {
      localStorage.setItem(KEY, JSON.stringify(memory));
    } catch {
      isDurable = false;
    }
    draw(view(), isDurable);
  }

  // Returns the server's JSON, null if nothing has changed, and otherwise throws.
  async function ask(to, options) {
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), PATIENCE);
    try {
      const response = await fetch(withQuery(to, `as=json&lang=${language}`), { cache: "no-store", signal: giveUp.signal, ...options });
      const wait = 1000 * response.headers.get("Retry-After");
      if (wait && (to === link || !response.ok)) quietUntil = performance.now() + wait;
      if (response.status === 429 || (response.status === 503 && wait)) throw Object.assign(new Error("Busy"), { busy: true });
      if (csrf && response.redirected && response.url.includes("/sign-in")) location.replace(address);
      return { response, json: response.status === 304 ? null : await response.json() };
    } finally {
      clearTimeout(timer);
    }
  }

  async function post() {
    if (isPosting) return;
    isPosting = true;
    let request;
    try {
      while ((request = Table.request(read(), link, Date.now(), Boolean(csrf)))) {
        const body = new URLSearchParams([...request.fields, ["hand", request.id], ["csrf", csrf]]);
        const { json: receipt } = await ask(request.link, { method: "POST", body });
        // A wifi's login page may answer too.
        if (receipt.hand !== request.id) throw new Error("Not a receipt");
        const before = view().form;
        dispatch("answered", { request, receipt });
        showWhatCame(before, receipt);
      }
    } catch ({ busy }) {
      dispatch("failed", { request, busy });
      if (view().undoSaid) document.getElementById("undo-said")?.scrollIntoView({ block: "nearest" });
    } finally {
      isPosting = false;
    }
  }

  function showWhatCame(before, { outcome }) {
    const { form, undoSaid } = view();
    if (undoSaid) document.getElementById("undo-said")?.scrollIntoView({ block: "nearest" });
    else if (outcome !== "stored" || (before && !form)) scrollTo(0, 0);
  }

  async function poll() {
    if (isPolling) return;
    isPolling = true;
    const { tag, news, asking } = read().links[link];
    try {
      const { response, json } = await ask(link, { headers: tag ? { "If-None-Match": tag } : {} });
      if (json && !json.table.parts) throw new Error("Not a table");
      dispatch("polled", { news, table: json?.table, tag: response.headers.get("ETag"), isSettled: !asking });
      polls += 1;
    } catch ({ busy }) {
      dispatch("failed", { busy });
    } finally {
      isPolling = false;
    }
  }

  // Puts the shell in the browser's cache, at each address by which this table may be opened again.
  // A page opens from what was fetched, but in Safari only from what a frame has loaded.
  async function keepShell() {
    const askFor = (seconds) => (document.cookie = `papayoo_shell=${link.split("key=")[1]}; max-age=${seconds}; samesite=lax`);
    const codes = [language, ...[...document.querySelectorAll("a.language")].map((other) => other.lang)];
    async function keep(to) {
      const text = await (await fetch(to, { cache: "reload" })).text();
      const frame = Object.assign(document.createElement("iframe"), { src: to, hidden: true });
      await new Promise((loaded) => {
        frame.addEventListener("load", loaded);
        document.body.append(frame);
      });
      frame.remove();
      return text.includes("data-table='null'");
    }
    shell = "asked for";
    askFor(PATIENCE / 1000);
    const kept = await Promise.all([link, ...codes.map((code) => withQuery(link, `lang=${code}`))].map(keep)).catch(() => [false]);
    askFor(0);
    shell = kept.every(Boolean) ? "kept" : "missing";
  }

  async function catchUp() {
    if (performance.now() < quietUntil) return;
    await post();
    if (!isPosting && performance.now() >= quietUntil) await poll();
    if (shell === "missing" && navigator.cookieEnabled && !csrf && view().net === "up") keepShell();
  }

  function act(type, facts) {
    dispatch(type, facts);
    post();
  }

  document.addEventListener("edited", ({ target }) => dispatch("edited", { seats: target.elements.seats.value, fields: Pad.read(target) }));

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.matches("[data-sends]") || !view().table) return;
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(form));
    if (form !== pad()) return act(fields.undo ? "undo" : "answer", fields);
    // What is on the screen is what is saved, even if the browser filled it in with no event.
    dispatch("edited", { seats: fields.seats, fields: Pad.read(form) });
    act("save", { number: Number(fields.number) });
    document.activeElement.blur();
    scrollTo(0, 0);
  });

  holder.addEventListener("click", ({ target }) => {
    const { does, hand, number, sure } = target.dataset;
    // A second tap in the same place would confirm a button, and cannot confirm a dialogue.
    if (does && (does !== "forget" || confirm(sure))) act(does, { hand, number: Number(number) });
    if (does === "mend" || does === "leave") scrollTo(0, 0);
  });

  document.addEventListener("click", ({ target }) => (staysOnTable = Boolean(target.closest("a.language"))));
  addEventListener("beforeunload", (event) => {
    if (staysOnTable || (navigator.onLine && view().net !== "down")) return;
    event.preventDefault();
    event.returnValue = "";
  });

  addEventListener("online", catchUp);
  addEventListener("storage", () => draw(view(), isDurable));
  addEventListener("pageshow", ({ persisted }) => {
    staysOnTable = false;
    if (persisted) draw(view(), isDurable);
  });
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  setInterval(() => document.hidden || catchUp(), EVERY);
  if (!csrf && location.protocol === "https:") navigator.serviceWorker?.register(worker, { scope: link.split("?")[0] }).catch(() => {});
  // Opening the very address that a tab is at counts as a reload, which passes the cache by.
  if (!csrf) history.replaceState(null, "", `${address}#scoring`);

  // On a slow network, someone may have begun to type into the plain form.
  const begun = pad() && { ...Object.fromEntries(new FormData(pad())), fields: Pad.read(pad()) };
  dispatch("opened", { table: JSON.parse(holder.dataset.table) });
  const { form } = view();
  if (begun && form?.number === Number(begun.number) && Round.isEmpty(form.fields) && !Round.isEmpty(begun.fields)) {
    dispatch("edited", { seats: begun.seats, fields: begun.fields });
  }
  catchUp();
  // For the tests, which wait on these.
  return { read, polls: () => polls, hasShell: () => shell === "kept" };
})();
