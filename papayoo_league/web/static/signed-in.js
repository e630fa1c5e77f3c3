// Safari keeps pages for Back whatever their headers say, so one could outlive its sign-in.
"use strict";

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  location.reload();
});
