// Over HTTPS: when a table's page cannot be fetched, as in a reload with no network, it comes from
// the browser's own cache, where table.js has put the shell.
"use strict";

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.destination) return;
  const kept = () => fetch(request.url, { cache: "only-if-cached", mode: "same-origin" });
  event.respondWith(fetch(request).then((answer) => (answer.status > 500 ? kept().catch(() => answer) : answer), kept));
});
