// What belongs to the fight as a whole: the order or the Spotlight, the map, and the comparison.

const IN_THE_SCENE = [
  "round", "turn", "order", "winner", "spotlight", "waiting",
  ...BOARD.fightGauges.map((gauge) => gauge.field),
];

function queue(sight, field, current) {
  const { state } = sight.step;
  const names = state.get(FIGHT)[field];
  return !isEmpty(names) && valueButton(sight, FIGHT, field, "queue",
    html("span", "label", {}, fieldLabel(FIGHT, field)),
    names.map((name) => {
      const who = DATA.names.indexOf(name);
      const down = state.get(who)?.status !== STANDING;
      return html("span", classes("place", name === current && "current", down && "down"), {},
        who >= 0 && token(who), html("bdi", "", {}, name));
    }));
}

// A dial with a slice for each tick that is left.
function countdown(sight, field) {
  const [left, most, idle] = sight.step.state.get(FIGHT)[field];
  const [before] = sight.before.get(FIGHT)[field] ?? [];
  return valueButton(sight, FIGHT, field, classes("countdown", idle && "idle", !left && "ended"),
    svg("svg", "dial", { viewBox: "-13 -13 26 26", "aria-hidden": true },
      svg("circle", "face", { r: 6 }),
      svg("circle", "left", { r: 6, pathLength: most, "stroke-dasharray": `${left} ${most}`, transform: "rotate(-90)" }),
      most > 1 && most <= MOST_BOXES && range(most).map((n) => svg("path", "", { d: "M0 0V-13", transform: `rotate(${(360 * n) / most})` }))),
    html("bdi", "", {}, fieldLabel(FIGHT, field)),
    html("span", "amount", {}, delta(FIGHT, "", before, left), html("b", "", {}, left), html("small", "", {}, "/", most)),
    idle > 0 && html("small", "", {}, label("idle")));
}

function scene(sight) {
  const fight = sight.step.state.get(FIGHT);
  const sides = new Set(castOf(sight.step.state).map(([, fields]) => groupOf(fields)));
  const parts = nodes([
    fight.round > 0 && valueButton(sight, FIGHT, "round", "round", label("round", fight)),
    queue(sight, "order", fight.turn),
    fight.spotlight && valueButton(sight, FIGHT, "spotlight", "spotlight",
      html("span", "label", {}, fieldLabel(FIGHT, "spotlight")),
      html("span", "holders", {}, ["players", "gm"].map((holder) =>
        html("span", classes(holder, holder === fight.spotlight && "current"), {}, label(holder))))),
    BOARD.fightGauges.map((gauge) => gaugeRow(sight, FIGHT, gauge)),
    fight.waiting?.length > 1 && queue(sight, "waiting"),
    piecesIn(fight).map((field) => countdown(sight, field)),
    fight.winner && fight.round > 0 && sides.size > 1
      && valueButton(sight, FIGHT, "winner", "winner", label("winner", { side: fight.winner })),
    facts(sight, FIGHT, IN_THE_SCENE),
  ]);
  return parts.length > 0 && html("div", "scene", {}, parts);
}

// The squares that a line of play ever uses, so that the map holds still.
const boundsOf = remembered((play) => {
  const box = { x: [Infinity, -Infinity], y: [Infinity, -Infinity] };
  for (const step of play.steps)
    for (const { who, field, after } of step.changes)
      if (who !== FIGHT && (field === "x" || field === "y") && after != null)
        box[field] = [Math.min(box[field][0], after), Math.max(box[field][1], after)];
  return box.x[0] <= box.x[1] && box;
});

function map(sight) {
  const box = boundsOf(sight.play);
  if (!box) return null;
  const [left, top] = [box.x[0] - 1, box.y[0] - 1];
  const [wide, high] = [box.x[1] + 2 - left, box.y[1] + 2 - top];
  // On a vast map, pieces and lines keep a size that can be seen.
  const unit = Math.max(1, Math.max(wide, high) / 20);
  const every = unit < 2 ? 1 : Math.ceil(unit);
  const ticks = (count, gap) => range(Math.ceil(count / gap)).map((n) => n * gap);
  const centre = (fields) => [fields.x - left + 0.5, fields.y - top + 0.5];
  const placed = castOf(sight.step.state).filter(([, fields]) => fields.x != null);

  const trails = placed.map(([who, fields]) => {
    const before = sight.before.get(who);
    return before?.x != null && !equal(centre(before), centre(fields)) && svg("path", "trail",
      { "--own": colourOf(who), "stroke-width": 0.14 * unit, d: `M${centre(before)}L${centre(fields)}` });
  });
  const pieces = placed.map(([who, fields]) => {
    const sharing = placed.filter(([, other]) => other.x === fields.x && other.y === fields.y);
    const turn = (2 * Math.PI * sharing.findIndex(([other]) => other === who)) / sharing.length;
    const apart = sharing.length > 1 ? 0.26 * unit : 0;
    const [x, y] = centre(fields);
    const place = `${x + apart * Math.cos(turn)} ${y + apart * Math.sin(turn)}`;
    return svg("g", classes("piece", fields.status !== STANDING && "down", sight.step.actor?.[0] === who && "active"), {
      "--own": colourOf(who),
      transform: `translate(${place}) scale(${(unit * (apart ? 0.7 : 1)) / 20})`,
      onclick: () => openWhy({ play: sight.play, who, field: "x", also: "y" }),
    },
    svg("title", "", {}, `${DATA.names[who]} (${fields.x}, ${fields.y})`),
    fields.kind === "adversary"
      ? svg("rect", "", { x: -9.5, y: -9.5, width: 19, height: 19, rx: 3 })
      : svg("circle", "", { r: 10 }),
    svg("text", "", { y: 3.4 }, initials(DATA.names[who])));
  });
  const rule = { "font-size": 0.46 * unit };
  const gap = every * (wide > 14 || high > 14 ? 2 : 1);
  return html("section", "map", {}, html("h2", "", {}, label("map")),
    svg("svg", "", { viewBox: `${-unit} ${-0.8 * unit} ${wide + 1.1 * unit} ${high + 0.9 * unit}`, role: "img", "aria-label": label("map") },
      svg("rect", "floor", { width: wide, height: high }),
      svg("path", "squares", {
        d: [...ticks(wide, every).map((x) => `M${x} 0v${high}`), ...ticks(high, every).map((y) => `M0 ${y}h${wide}`)].join(""),
      }),
      ticks(wide - 1, gap).map((x) => svg("text", "rule", { ...rule, x: x + 1.5, y: -0.25 * unit }, left + x + 1)),
      ticks(high - 1, gap).map((y) => svg("text", "rule", { ...rule, x: -0.5 * unit, y: y + 1.5 + 0.16 * unit }, top + y + 1)),
      trails, pieces));
}

function sightOf(play, rival) {
  const step = stepIn(play);
  const before = play.steps[Math.max(0, step.number - 1)].state;
  return { play, step, before, rival: rival && stepIn(rival).state };
}

function differences(one, other) {
  const everyone = [...new Set([...one.keys(), ...other.keys()])];
  return everyone.flatMap((who) =>
    Object.keys({ ...one.get(who), ...other.get(who) })
      .filter((field) => !equal(one.get(who)?.[field], other.get(who)?.[field]))).length;
}

// No difference in sight is not yet sameness: a line may have been cut short, or lack numbers.
function alike(sights) {
  const [ours, theirs] = sights.map(({ play }) => play.steps.findLast((step) => !step.aside).action);
  if (ours !== theirs && sights.some(({ play, step }) => step.number === play.last)) return "endsSooner";
  const isUncertain = (step) =>
    step.incomplete.size > 0 || [...step.state.values()].some((fields) => Object.values(fields).some(isUnknown));
  return sights.some(({ step }) => isUncertain(step)) ? "sameKnown" : "same";
}

function compared() {
  const sights = [sightOf(view.play, view.other), sightOf(view.other, view.play)];
  const { parting } = comparison();
  const count = differences(...sights.map((sight) => sight.step.state));
  // Row by row, so that the two sides stay level however much each has to say.
  const row = (make) => sights.map((sight, n) => html("div", `half ${"ab"[n]}`, {}, make(sight, n)));
  return [
    html("p", "verdict", {},
      parting
        ? html("button", "link", { id: "parting", onclick: () => go(parting) }, label("parting", { step: parting }))
        : html("span", "", {}, label("noParting")),
      html("span", count ? "differs" : "", { id: "differ" }, count ? label("differ", { n: count }) : label(alike(sights)))),
    html("div", "halves", {},
      row(({ play, step }, n) => html("h2", "which", {},
        html("span", "letter", {}, "AB"[n]), html("bdi", "", {}, textOf(play.name)),
        html("small", "", {}, label("stepOf", { step: step.number, last: play.last })))),
      row(({ play, step }) => told(play, step)),
      row(scene), row(cards), boundsOf(view.play) && row(map)),
  ];
}

function drawBoard() {
  const sight = sightOf(view.play);
  fill(byId("board"), view.other
    ? compared()
    : [scene(sight), html("div", "field", {}, map(sight), cards(sight))]);
}
