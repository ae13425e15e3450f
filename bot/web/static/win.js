/**
 * A win's figures, and telling friends of it.
 *
 * @import { Game } from "./protocol.js"
 */

import { button, make, named } from "./dom.js";
import { duration, figures } from "./screens/parts.js";
import { row } from "./sheet.js";
import { counted, say } from "./words.js";

/** @param {Game} game @param {boolean} mayShare */
export function winParts({ title, contest, moves, par, limit, wonIn, seconds, toPaste }, mayShare) {
  const time = duration(wonIn ?? seconds ?? 0);
  const gap = par && !limit ? moves - par : null;
  const score = { moves, ...(gap === null ? {} : { par: par ?? 0 }), time };
  const verdict =
    gap === null ? "" : gap ? (gap < 0 ? "table.under_par" : "table.over_par") : "table.at_par";
  const said = [
    // Whoever wins its cards has not yet won a contest.
    say(contest ? "table.you_solved" : "table.you_won", { title }),
    verdict && say(verdict, { gap: Math.abs(gap ?? 0) }),
  ];
  const parts = limit ? [] : [make("p", {}, said.join(" ")), figures(score)];
  const against = gap === null ? "" : ` (${say("figure.par")} ${par})`;
  const text = toPaste ?? `${title} · ${counted("move", moves)}${against} · ${time}`;
  return { parts, sharing: mayShare ? [sharingRow(text)] : [] };
}

/** @param {string} text */
function sharingRow(text) {
  const copy = button(say("table.copy"), () =>
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(
        () => copy.replaceChildren(say("table.copied")),
        // Discord's frame, for one, has no clipboard. A tap selects the whole of this.
        () => copy.replaceWith(make("code", {}, text)),
      ),
  );
  // Closing the phone's share sheet rejects the promise, and is no error.
  const send = () => navigator.share({ text }).catch(() => {});
  return row(
    named("copy", copy),
    navigator.canShare?.({ text }) && named("send", button(say("table.send_picture"), send)),
  );
}
