/**
 * The player's settings, and this device's.
 *
 * @import { Choice } from "../choices.js"
 * @import { Page } from "./screens.js"
 */

import { makeFace } from "../card.js";
import { CHOICES, choose, chosen } from "../choices.js";
import { APPLICATION, button, make, named } from "../dom.js";
import { choiceField, closeSheet, openSheet, row } from "../sheet.js";
import { say } from "../words.js";
import { panel, quiet } from "./parts.js";

/** @param {string} label @param {boolean} checked @param {(value: string) => unknown} onChange */
function toggle(label, checked, onChange, about = "") {
  const onchange = () => onChange(input.checked ? "on" : "off");
  const input = make("input", { type: "checkbox", role: "switch", checked, onchange });
  return make(
    "label",
    { className: "field" },
    make("span", {}, label, make("small", {}, about)),
    input,
  );
}

/**
 * A few values side by side, each with any picture of it.
 * @param {string} label @param {[string, string][]} values @param {string} value
 * @param {(value: string) => unknown} onChange @param {(value: string) => Node[]} preview
 */
function options(label, values, value, onChange, preview = () => []) {
  const inputs = values.map(([each, text]) => {
    const facts = { type: "radio", name: label, checked: each === value };
    const input = make("input", { ...facts, onchange: () => onChange(each) });
    return make("label", {}, input, ...preview(each), make("span", {}, text));
  });
  return make("fieldset", {}, make("legend", {}, label), make("div", {}, ...inputs));
}

/** @param {boolean[]} classic One card for each. */
const sampleCards = (...classic) =>
  make(
    "span",
    { className: "sample", ariaHidden: "true" },
    ...classic.map((each, index) =>
      make("span", {}, makeFace(["QH", "7C", "KD", "5S"][index], each)),
    ),
  );

/** @param {Choice} name @param {(value: string) => Node[]} [preview] */
function onDevice(name, preview) {
  const [label, change] = [
    say(`choice.${name}`),
    (/** @type {string} */ value) => choose(name, value),
  ];
  if (CHOICES[name].includes("on")) return toggle(label, chosen(name) === "on", change);
  /** @type {[string, string][]} */
  const values = CHOICES[name].map((each) => [each, say(`choice.${name}_${each}`)]);
  return options(label, values, chosen(name), change, preview);
}

/** @param {Page} page */
export function settings({ server, commands }) {
  const { profile, shown } = server.queue ?? {};

  /** @param {string} command */
  async function change(command) {
    const answer = await server.ask(command);
    if (answer?.ok) return;
    openSheet(
      say("button.settings"),
      commands.prose(answer?.text ?? say("table.needs_connection")),
    );
    // The control goes back to what is stored.
    for (const reset of resets) reset();
  }

  /** @type {(() => void)[]} */
  const resets = [];

  /** @param {string} name @param {(value: string) => Node[]} [preview] */
  function saved(name, preview) {
    const setting = profile?.settings.find((each) => each.name === name);
    if (!setting) return "";
    const { label, values, value, about } = setting;
    const set = (/** @type {string} */ to) => change(`settings ${name} ${to}`);
    const draw = () => {
      if (["on", "off"].includes(value)) return toggle(label, value === "on", set, about);
      if (name === "language") return choiceField(label, values, value, set);
      return options(label, values, value, set, preview);
    };
    const holder = make("div", {}, draw());
    resets.push(() => holder.replaceChildren(draw()));
    return holder;
  }

  /** @param {string} theme */
  const felt = (theme) => {
    const swatch = make("span", { className: "swatch" });
    swatch.style.background = profile?.felts?.[theme] ?? "";
    return [swatch];
  };
  /** @type {[string, string][]} */
  const modes = ["off", "safe", "eager"].map((mode) => [mode, say(`table.autoplay_${mode}`)]);
  const autoplay =
    shown && server.allowed.has("autoplay")
      ? options(say("table.autoplay"), modes, shown.game.autoplay, (mode) =>
          change(`autoplay ${mode}`),
        )
      : "";
  const signOut = () =>
    openSheet(
      say("table.sign_out"),
      make("p", {}, say("table.sign_out_ask")),
      row(
        button(say("button.cancel"), closeSheet),
        button(say("table.sign_out"), () => server.signOut(), "danger"),
      ),
    );
  const leave = Object.assign(button(say("table.sign_out"), signOut), { disabled: !server.online });
  return [
    panel(
      say("choice.look"),
      saved("theme", felt),
      onDevice("deck", (deck) => [sampleCards(deck !== "plain", deck === "classic")]),
      saved("colours"),
      sampleCards(false, false, false, false),
      saved("contrast"),
      saved("next"),
      onDevice("cells"),
      onDevice("side"),
    ),
    panel(
      say("choice.feel"),
      quiet(say("choice.on_device")),
      onDevice("tap"),
      onDevice("glide"),
      onDevice("sound"),
      "vibrate" in navigator ? onDevice("vibration") : "",
      onDevice("clock"),
    ),
    panel(say("choice.play"), autoplay, saved("level"), saved("verdict")),
    panel(
      say("section.you"),
      saved("language"),
      ...["private", "leaderboard", "challenges", "watchers"].map((name) => saved(name)),
      profile?.name ? quiet(say("table.whose", { name: profile.name })) : "",
      APPLICATION ? "" : row(named("signout", leave)),
    ),
  ];
}
