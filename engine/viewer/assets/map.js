// The grid, with a piece for each combatant on it.

import { classes, html, range, svg } from "./dom.js";
import { DATA, FIGHT, STANDING, castOf, equal, host, remembered } from "./model.js";
import { openWhy } from "./place.js";
import { colourOf, initials, label } from "./words.js";

// The squares that a line of play ever uses, so that the map holds still.
export const boundsOf = remembered((play) => {
  const box = { x: [Infinity, -Infinity], y: [Infinity, -Infinity] };
  for (const step of play.steps)
    for (const { who, field, after } of step.changes)
      if (who !== FIGHT && (field === "x" || field === "y") && after != null)
        box[field] = [Math.min(box[field][0], after), Math.max(box[field][1], after)];
  return box.x[0] <= box.x[1] && box;
});

export function grid(sight) {
  const box = boundsOf(sight.play);
  if (!box) return null;
  const [left, top] = [box.x[0] - host.margin, box.y[0] - host.margin];
  const [wide, high] = [box.x[1] + 1 + host.margin - left, box.y[1] + 1 + host.margin - top];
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
      "data-who": who,
      transform: `translate(${place}) scale(${(unit * (apart ? 0.7 : 1)) / 20})`,
      onclick: () => openWhy({ play: sight.play, who, field: "x", also: "y" }),
    },
    svg("title", "", {}, `${DATA.names[who]} (${fields.x}, ${fields.y})`),
    fields.kind === "adversary"
      ? svg("rect", "", { x: -9.5, y: -9.5, width: 19, height: 19, rx: 3 })
      : svg("circle", "", { r: 10 }),
    svg("text", "", { y: 3.4 }, initials(who)));
  });
  const rule = { "font-size": 0.46 * unit };
  const gap = every * (wide > 14 || high > 14 ? 2 : 1);
  return html("section", "map", {}, html("h2", "", {}, label("map")),
    svg("svg", "", {
      viewBox: `${-unit} ${-0.8 * unit} ${wide + 1.1 * unit} ${high + 0.9 * unit}`,
      role: "img", "aria-label": label("map"), "data-left": left, "data-top": top,
    },
      svg("rect", "floor", { width: wide, height: high }),
      svg("path", "squares", {
        d: [...ticks(wide, every).map((x) => `M${x} 0v${high}`), ...ticks(high, every).map((y) => `M0 ${y}h${wide}`)].join(""),
      }),
      ticks(wide - 1, gap).map((x) => svg("text", "rule", { ...rule, x: x + 1.5, y: -0.25 * unit }, left + x + 1)),
      ticks(high - 1, gap).map((y) => svg("text", "rule", { ...rule, x: -0.5 * unit, y: y + 1.5 + 0.16 * unit }, top + y + 1)),
      trails, pieces));
}
