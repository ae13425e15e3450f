/**
 * What there is to play today.
 *
 * @import { ListedEvent, Lobby, OpenChallenge, TodayScreen } from "../protocol.js"
 * @import { Page } from "./screens.js"
 */

import { button, make, named } from "../dom.js";
import { movesMade, positionOf } from "../line.js";
import { isOver } from "../offers.js";
import { raceInWords, raceOffers } from "../race.js";
import { row } from "../sheet.js";
import { relativeTime, say } from "../words.js";
import { calendar, inWords } from "./calendar.js";
import { standingsTable } from "./leaderboard.js";
import { panel, quiet, thumbnail } from "./parts.js";

const FRIENDS_SHOWN = 4;

/** Without a value, it shows what the page knows by itself. @param {TodayScreen | null} value @param {Page} page */
export function today(value, page) {
  const { commands, server } = page;
  const profile = server.queue?.profile;
  const whose = profile?.name && say("today.whose", { name: profile.name });
  const heading = quiet(
    [whose, value && inWords({ dateStyle: "long" }, new Date(value.today))]
      .filter(Boolean)
      .join(" · "),
  );
  if (!value) return [heading, carryOn(page, true)];
  const learn = panel(
    say("today.learn"),
    quiet(say("today.learn_why")),
    row(commands.button(say("button.tutorial"), "tutorial", "primary")),
  );
  const puzzle = panel(
    say("button.next_daily_puzzle"),
    quiet(say(value.puzzleSolved ? "today.puzzle_solved" : "today.puzzle_why")),
    row(
      commands.button(say(value.puzzleSolved ? "today.open" : "button.solve"), "puzzle daily"),
      commands.button(say("button.next_puzzle"), "puzzle"),
      commands.button(say("button.next_opening"), "puzzle opening"),
      commands.button(say("button.run"), "puzzle run"),
    ),
  );
  const together = withOthers(value, page);
  const urgent = value.race || value.challenges.some(({ done }) => !done);
  return [
    heading,
    ...(value.newcomer ? [learn] : []),
    carryOn(page, !value.newcomer),
    ...(urgent ? together : []),
    ...value.events.map((each) => event(each, page)),
    daily(value, page),
    puzzle,
    ...(urgent ? [] : together),
    panel(say("stats.calendar"), calendar(value.today, value.days, commands, value.daily)),
  ];
}

/** @param {Page} page @param {boolean} first Whether it is the likeliest thing to do. */
function carryOn({ server, commands, screens }, first) {
  const line = server.queue?.shown;
  const style = first ? "primary" : "";
  const choose = named(
    "choose",
    button(say("table.choose"), () => commands.chooseGame()),
  );
  choose.disabled = !server.online;
  if (!line || isOver(line)) {
    const back = server.allowed.get("return");
    return panel(
      say("table.new_game"),
      row(
        back && commands.button(back.label, back.command, style),
        commands.button(say("button.new"), "new", back ? "" : style),
        choose,
      ),
    );
  }
  const moves = movesMade(line);
  const show = () => (server.front ? commands.showOwnGame() : screens.showBoard());
  const element = panel(
    line.game.title,
    thumbnail(positionOf(line)),
    quiet(moves ? say("picture.moves", { moves }) : say("table.how")),
    row(
      named("board", button(say(moves ? "button.carry_on" : "button.play"), show, style)),
      choose,
    ),
  );
  // Beside the cards themselves, it would only repeat them.
  element.classList.add(server.front ? "set-aside" : "in-play");
  return element;
}

/** @param {TodayScreen} value @param {Page} page */
function daily({ daily, dailyWon: won, streak, standings, closesAt }, { server, commands }) {
  const game = server.queue?.profile?.variants.find(({ key }) => key === daily)?.name ?? daily;
  const shown = standings.filter(({ you }, index) => index < FRIENDS_SHOWN || you);
  const element = panel(
    say("button.daily", { game }),
    quiet(say(won ? "today.daily_won" : "today.daily_open", { when: relativeTime(closesAt) })),
    ...(shown.length ? [standingsTable(shown, "day")] : []),
    row(
      commands.button(
        say(won ? "today.open" : "button.next_daily"),
        `daily ${daily}`,
        won ? "" : "gold",
      ),
    ),
  );
  if (streak)
    element.prepend(make("span", { className: "streak" }, say("daily.streak", { days: streak })));
  return element;
}

/** @param {ListedEvent} event @param {Page} page */
function event({ id, name, rules, stage, at, wayIn }, { commands }) {
  /** @param {string} action */
  const offer = (action) =>
    commands.button(
      say(`button.event_${action}`),
      `event ${action} e${id}`,
      action === "play" ? "gold" : "",
    );
  return panel(
    name,
    quiet(`${rules}. ${say(`today.event_${stage}`, { when: relativeTime(at) })}`),
    row(wayIn !== null && offer(wayIn), stage !== "coming" && offer("show")),
  );
}

/** @param {TodayScreen} value @param {Page} page */
function withOthers({ race, challenges, hasSharedBoard }, page) {
  const { server, commands } = page;
  if (!server.queue?.profile?.canPost && !challenges.length) return [];
  const begin = [
    !race && commands.button(say("button.race"), "race"),
    commands.button(say("button.challenge"), "challenge"),
    commands.button(say("button.together"), "together"),
  ];
  return [
    panel(
      say("today.together"),
      ...(race ? lobby(race, page) : []),
      ...challenges.flatMap((each) => challenge(each, page)),
      quiet(say(hasSharedBoard ? "activity.shared_open" : "today.together_why")),
      ...(server.queue?.profile?.canPost ? [row(...begin)] : []),
    ),
  ];
}

/** @param {Lobby} race @param {Page} page */
function lobby(race, { commands }) {
  return [
    make("p", {}, raceInWords(race)),
    ...race.standings.map((text) => commands.prose(text)),
    ...(race.joined && race.racers.length < 2 ? [quiet(say("today.race_waits"))] : []),
    row(
      ...raceOffers(race).map(({ label, command, style }) =>
        commands.button(say(label), command, style),
      ),
    ),
  ];
}

/** @param {OpenChallenge} challenge @param {Page} page */
function challenge({ id, game, rival, closesAt, done, mayDecline }, { commands }) {
  const facts = { game, rival: rival ?? "", when: relativeTime(closesAt) };
  const key = done ? "today.challenge_done" : rival ? "today.challenge" : "today.challenge_untaken";
  return [
    make("p", {}, say(key, facts)),
    row(
      !done && commands.button(say("button.challenge_play"), `challenge play ${id}`, "primary"),
      mayDecline &&
        commands.button(
          say(rival ? "button.challenge_decline" : "button.challenge_withdraw"),
          `challenge decline ${id}`,
        ),
    ),
  ];
}
