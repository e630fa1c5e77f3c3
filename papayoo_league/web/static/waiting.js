// Shows the hands that are on this phone alone. Names and words only ever become text.
"use strict";

const Waiting = (() => {
  const holder = document.getElementById("phone");
  const words = JSON.parse(holder.dataset.words);
  const say = (key, facts = {}) => words[key].replace(/\{(\w+)\}/g, (_whole, name) => facts[name]);
  let shown = null;

  function make(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children.filter(Boolean));
    return element;
  }

  const strong = (text) => make("p", "", make("strong", "", text));

  function points(label, names, taken) {
    const seats = names.map((name, seat) => make("span", "", make("bdi", "", name), "\u00a0", make("b", "", `${taken[seat] ?? "?"}`)));
    return make("p", "stored", make("strong", "", label), " ", ...seats.flatMap((seat) => [seat, " "]));
  }

  const line = (hand) => points(say("round", hand), hand.names, hand.points);

  function button(does, hand) {
    const made = make("button", "", say(does, hand));
    made.type = "button";
    Object.assign(made.dataset, { does, hand: hand.id });
    return made;
  }

  function problem(said) {
    const [detail, ...hints] = said;
    const notice = make("div", "notice problem", strong(detail), hints.length && make("ul", "", ...hints.map((hint) => make("li", "", hint))));
    notice.setAttribute("role", "alert");
    return notice;
  }

  function stuck(hand, mendable) {
    const notice = problem(hand.revoked ? [say("revoked")] : hand.refused);
    notice.append(line(hand), mendable && !hand.revoked ? button("mend", hand) : "", button("forget", hand));
    return notice;
  }

  function queue({ waiting, totals, over }) {
    const last = waiting[waiting.length - 1];
    const sums = totals && points(say("totals"), last.names, totals);
    return make("div", "notice", strong(say("waiting")), ...waiting.map(line), sums, over && strong(say("last")), totals && button("mend", last));
  }

  function draw(view) {
    // Drawing the same again would take a button from under a thumb.
    if (shown === (shown = JSON.stringify(view))) return;
    const parts = [
      view.said.length && problem(view.said),
      view.doubt && make("div", "notice problem", strong(say("doubt", { number: view.doubt.number - 1 })), button("same", view.doubt), button("another", view.doubt)),
      view.fragile && problem([say("fragile")]),
      view.waiting.length && queue(view),
      view.elsewhere.length && make("div", "notice", strong(say("elsewhere")), ...view.elsewhere.flatMap((hand) => [line(hand), button("forget", hand)])),
      view.handedOver.length && make("div", "notice good", strong(say("kept")), ...view.handedOver.map(line)),
      ...view.stuck.map((hand) => stuck(hand, hand.seats === view.seats)),
      ...view.unsaved.map((draft) => make("div", "notice", strong(say("unsaved")), line(draft), draft.whole && button("send", draft), button("forget", draft))),
    ];
    holder.textContent = "";
    holder.append(...parts.filter(Boolean));
  }

  return { draw, say };
})();
