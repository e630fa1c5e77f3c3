// Counts the room's clock down by the server's time, since a phone's own may be minutes out.
"use strict";

(() => {
  const RESYNC = 60000;
  const address = document.currentScript.dataset.time;
  let offset = null;
  let asked = -Infinity;

  async function sync() {
    asked = Date.now();
    const sent = asked;
    const { now } = await (await fetch(address, { cache: "no-store" })).json();
    offset = now - (sent + Date.now()) / 2;
  }

  function tick() {
    const clock = document.querySelector(".clock[data-ends]");
    if (!clock) return;
    // The phone's own clock may have been set in either direction meanwhile.
    if (Math.abs(Date.now() - asked) > (offset === null ? 5000 : RESYNC)) sync().then(tick, () => {});
    if (offset === null) return;
    const left = Math.ceil((Number(clock.dataset.ends) - Date.now() - offset) / 1000);
    const shown = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : clock.dataset.over;
    if (clock.textContent !== shown) clock.textContent = shown;
    clock.classList.toggle("over", left <= 0);
  }

  setInterval(tick, 250);
  document.addEventListener("refreshed", tick);
  tick();
})();
