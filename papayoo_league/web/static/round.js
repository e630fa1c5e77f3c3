// What a round's form adds up to. It takes the form's fields as pairs of a name and a value, and
// touches no page. The server checks everything again.
"use strict";

const Round = (() => {
  const WHOLE = 250;
  const PAPAYOO = 40;
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const valueOf = (fields, name) => fields.find((pair) => pair[0] === name)?.[1] ?? "";
  const isScore = ([name, value]) => value !== "" && (name === "rest" || /^(points|card)-/.test(name));
  const isEmpty = (fields) => !fields.some(isScore);

  // A total, or scoring cards joined by + or commas. Anything else is NaN.
  function pointsIn(text, seen) {
    if (/^\d{1,4}$/.test(text)) return Number(text);
    return sum(text.split(/\s*[+,]\s*/).map((word) => {
      const card = word === "papayoo" || word === "40" ? PAPAYOO : Number(/^p?([1-9]|1\d|20)$/.exec(word)?.[1]);
      if (seen.has(card)) return NaN;
      seen.add(card);
      return card;
    }));
  }

  function byCards(fields, players) {
    const cards = fields.filter(([name]) => name.startsWith("card-"));
    const worth = ([name]) => Number(/\d+/.exec(name)?.[0] ?? PAPAYOO);
    const points = players.map((player) => sum(cards.filter((card) => card[1] === player).map(worth)));
    return { points, left: WHOLE - sum(points), rest: -1, scores: cards };
  }

  function byPoints(fields, players) {
    const typed = players.map((player) => valueOf(fields, `points-${player}`).normalize("NFKC").trim().toLowerCase());
    const seats = (test) => players.map((_player, seat) => seat).filter(test);
    const isTicked = (seat) => fields.some(([name, value]) => name === "rest" && value === players[seat]);
    const resting = seats((seat) => (typed[seat] ? /^reste?$/.test(typed[seat]) : isTicked(seat)));
    const blank = seats((seat) => !typed[seat] && !resting.includes(seat));
    const seen = new Set();
    const points = typed.map((text, seat) => (!text || resting.includes(seat) ? null : pointsIn(text, seen)));
    const left = resting.length > 1 ? NaN : WHOLE - points.reduce((total, taken) => total + (taken ?? 0), 0);
    // The last empty field is offered what remains.
    const rest = left > 0 ? resting[0] ?? (blank.length === 1 ? blank[0] : -1) : -1;
    const isPlaced = left === 0 || rest >= 0;
    return {
      points: points.map((taken, seat) => (seat === rest ? left : taken ?? (isPlaced ? 0 : null))),
      left,
      rest,
      scores: players.map((player, seat) => (seat === rest ? ["rest", player] : [`points-${player}`, points[seat] === null ? "0" : typed[seat]])),
    };
  }

  // `points` are what the form shows for each seat, and `fields` say just that to the server.
  // The `state` is "left", "over", "unclear", or else, for a `whole` round, "rest" or "done".
  function count(fields, players) {
    const mode = valueOf(fields, "mode") || "points";
    const { points, left, rest, scores } = (mode === "cards" ? byCards : byPoints)(fields, players);
    const state = isNaN(left) ? "unclear" : rest >= 0 ? "rest" : left > 0 ? "left" : left < 0 ? "over" : "done";
    const whole = state === "rest" || state === "done";
    return { points, left, rest, state, whole, sum: WHOLE - left, fields: [["mode", mode], ...scores, ["die", valueOf(fields, "die")]] };
  }

  // An empty form, in the same way of entering.
  const emptied = (fields) => fields.filter(([name]) => name === "mode");

  return { count, emptied, isEmpty };
})();
