// Keeps the element #live up to date. While nothing changes, each poll is answered 304.
"use strict";

(() => {
  const EVERY = 4000;
  const PATIENCE = 10000;
  const address = document.currentScript.dataset.poll;
  const region = (page) => page.getElementById("live");
  let tag = null;
  let shown = region(document).innerHTML;

  const isBusy = (live) =>
    live.querySelector("[data-typed], [aria-busy=true], select:focus, input[inputmode]:focus");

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
    // On a scoring page the same place may now hold another round's button.
    if (!fresh.dataset.state) fresh.querySelectorAll("a, button, summary")[focused]?.focus({ preventScroll: true });
    document.dispatchEvent(new Event("refreshed"));
  }

  async function poll() {
    const live = region(document);
    const response = await fetch(address, {
      cache: "no-store",
      headers: tag ? { "If-None-Match": tag } : {},
      signal: AbortSignal.timeout?.(PATIENCE),
    });
    if (response.status >= 500) throw new Error(response.statusText);
    if (response.status === 304) return;
    const fresh = region(new DOMParser().parseFromString(await response.text(), "text/html"));
    // Never under someone's thumb, and never with an answer older than what is on the screen.
    if (live !== region(document) || isBusy(live)) return;
    if (!fresh) {
      location.replace(address); // The link has lapsed or the sign-in has ended: its page says so.
      return;
    }
    tag = response.headers.get("ETag");
    const same = live.dataset.state ? live.dataset.state === fresh.dataset.state : shown === fresh.innerHTML;
    shown = fresh.innerHTML;
    if (!same) replace(live, fresh);
  }

  async function keepPolling() {
    if (!document.hidden) {
      document.getElementById("offline").hidden = await poll().then(() => true, () => false);
    }
    setTimeout(keepPolling, EVERY);
  }

  setTimeout(keepPolling, EVERY);
})();
