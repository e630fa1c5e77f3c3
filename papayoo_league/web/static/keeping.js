// Adds to the set-up, Data and Settings pages. Each works without it.
"use strict";

(() => {
  const each = (selector, action) => document.querySelectorAll(selector).forEach(action);

  each("select[data-guesses-zone]", (select) => {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if ([...select.options].some((option) => option.value === zone)) select.value = zone;
  });

  // The server hangs up on a file far beyond its limit, and the browser then explains nothing.
  each("input[data-largest]", (input) => {
    input.addEventListener("change", () => {
      const isTooLarge = input.files.length && input.files[0].size > Number(input.dataset.largest);
      input.setCustomValidity(isTooLarge ? input.dataset.tooLarge : "");
    });
  });

  // A download leaves the page in place, so its form must be free for the next one.
  each("[data-downloads] form", (form) => {
    form.addEventListener("submit", () => {
      setTimeout(() => form.removeAttribute("aria-busy"), 2000);
      for (const stale of form.querySelectorAll("[data-until-downloaded]")) stale.hidden = true;
    });
  });

  each("button[data-copies]", (button) => {
    button.hidden = false;
    button.addEventListener("click", () => {
      getSelection().selectAllChildren(document.getElementById(button.dataset.copies));
      // The clipboard API needs HTTPS, which a hall does not have.
      if (document.execCommand("copy")) button.textContent = button.dataset.done;
    });
  });
})();
