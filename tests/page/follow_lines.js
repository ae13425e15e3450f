// Plays a line by the page's rules, and describes each position as test_rules.py does.
import * as rules from "../../bot/web/static/rules.js";

export function followLine({ start, mode, turns }) {
  const named = ({ source, target, count }) => `${source}>${target}>${count}`;
  const either = (found) => (found?.code ? broken(found) : found ? named(found) : "legal");
  const broken = ({ code, cards = {}, numbers = {}, place, wanted = [] }) => {
    const wanting = new Set(wanted.map(({ rank, red, suit }) => `${rank}${+red}${suit ?? ""}`));
    const facts = { ...cards, ...numbers, place, wanted: [...wanting].join("") };
    const given = Object.entries(facts).filter(([, fact]) => fact !== undefined && fact !== "");
    return [code, ...given.map((fact) => fact.join("=")).sort()].join(" ");
  };
  let position = start;
  return turns.map(([tried, made]) => {
    const [source, target, count] = tried;
    const between = rules.moveBetween(position, source, target);
    const said = [
      rules.legalMoves(position).map(named).sort().join(" "),
      +rules.isStuck(position),
      either(rules.whyIllegal(position, { source, target, count })),
      either(rules.naturalMove(position, source, count)),
      either(rules.whyIllegal(position, between) ?? between),
    ];
    if (!made) return said.join("|");
    const move = { source: made[0], target: made[1], count: made[2] };
    said.push(rules.singleMoves(position, move).map(named).join(" "));
    position = rules.afterMove(position, move);
    const sent = rules.sentHome(position, mode);
    position = sent.map(rules.homeFrom).reduce(rules.afterMove, position);
    const piles = [...position.columns, position.cells, ...position.foundations];
    return [...said, sent.join(" "), piles.join("/")].join("|");
  });
}
