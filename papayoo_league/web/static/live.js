// Keeps the element #live up to date. While nothing changes, each poll is answered 304.
"use strict";

(() => {
  const isEmbedded = document.documentElement.classList.contains("embed");
  const EVERY = isEmbedded ? 15000 : 4000;
  const PATIENCE = 10000;
  const address = document.currentScript.dataset.poll;
  const region = (page) => page.getElementById("live");
  let tag = null;
  let shown = region(document).innerHTML;

  const isBusy = (live) => live.querySelector("[aria-busy=true], select:focus");

  const nameOf = (list) => [list.form.action, list.form.elements.player?.value, list.name].join();

  function replace(live, fresh) {
    const focused = [...live.querySelectorAll("a, button, summary")].indexOf(document.activeElement);
    const kept = [...live.querySelectorAll("[id]")].map(({ id, open, scrollTop }) => ({ id, open, scrollTop }));
    const chosen = [...live.querySelectorAll("select")].map((list) => [nameOf(list), list.value]);
    live.replaceWith(fresh);
    for (const list of fresh.querySelectorAll("select")) {
      const value = new Map(chosen).get(nameOf(list));
      if ([...list.options].some((option) => option.value === value)) list.value = value;
    }
    for (const { id, open, scrollTop } of kept) {
      const again = document.getElementById(id);
      if (again && open) again.open = true;
      if (again) again.scrollTop = scrollTop;
    }
    fresh.querySelectorAll("a, button, summary")[focused]?.focus({ preventScroll: true });
    document.dispatchEvent(new Event("refreshed"));
  }

  async function poll() {
    const live = region(document);
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), PATIENCE);
    const response = await fetch(address, {
      // A sandboxed frame may send no header of its own, so there the browser keeps the tag.
      cache: isEmbedded ? "no-cache" : "no-store",
      headers: tag && !isEmbedded ? { "If-None-Match": tag } : {},
      signal: giveUp.signal,
    });
    if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
    if (response.status === 304) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.querySelector("[name=generator][content=papayoo-league]")) throw new Error("A wifi's login page");
    const fresh = region(page);
    // Never under someone's thumb, and never with an answer older than what is on the screen.
    if (live !== region(document) || isBusy(live)) return;
    if (!fresh) {
      location.replace(address); // The sign-in has ended: its page says so.
      return;
    }
    tag = response.headers.get("ETag");
    const same = shown === fresh.innerHTML;
    shown = fresh.innerHTML;
    if (!same) replace(live, fresh);
  }

  async function keepPolling() {
    if (!document.hidden) {
      const isOnline = await poll().then(() => true, () => false);
      if (!isEmbedded) document.getElementById("offline").hidden = isOnline;
    }
    setTimeout(keepPolling, EVERY);
  }

  setTimeout(keepPolling, EVERY);
})();
