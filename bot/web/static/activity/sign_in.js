/**
 * Signing in inside Discord: its client gives a code, and the server asks Discord whose that is.
 *
 * @import { DiscordSDK } from "@discord/embedded-app-sdk"
 * @import { Commands } from "../commands.js"
 * @import { Server } from "../server.js"
 */

import { button, byId, make } from "../dom.js";
import { lockSheet, row, unlockSheet } from "../sheet.js";
import { knows, say } from "../words.js";

// Discord may be asking the player for consent, so after this long the wait goes on behind a button.
const PATIENCE_MS = 10_000;

export class SignIn {
  #application;
  #server;
  #commands;
  /** Made once, since Discord's client greets a frame only once. @type {Promise<DiscordSDK> | null} */
  #sdk = null;
  #tries = 0;

  /** @param {string} application @param {Server} server @param {Commands} commands */
  constructor(application, server, commands) {
    this.#application = application;
    this.#server = server;
    this.#commands = commands;
  }

  async begin() {
    lockSheet(say("table.name"), make("p", {}, say("activity.signing_in")));
    const thisTry = ++this.#tries;
    const isLatest = () => thisTry === this.#tries;
    const overdue = setTimeout(() => isLatest() && this.fail("slow"), PATIENCE_MS);
    this.#sdk ??= this.#connect();
    const sdk = await this.#sdk.catch(() => null);
    const answer = await sdk?.commands
      .authorize({
        client_id: this.#application,
        response_type: "code",
        state: "",
        // Discord asks the player only the first time.
        prompt: "none",
        scope: ["identify"],
      })
      .catch((error) => ({ reason: String(error?.message ?? error) }));
    clearTimeout(overdue);
    if (!isLatest()) return;
    if (!sdk || !answer) return this.fail("not_loaded");
    if ("reason" in answer) return this.fail("not_authorised", answer);
    this.#server.startInDiscord(sdk.instanceId, answer.code, () => {
      byId("status").hidden = false;
      unlockSheet();
    });
  }

  /** @param {string} code @param {{reason?: string}} facts */
  fail(code, { reason = "" } = {}) {
    // A few refusals have words of their own inside Discord.
    const key = [`activity.${code}`, `refusal.${code}`].find(knows) ?? "activity.no_server";
    const again = button(say("activity.try_again"), () => this.begin(), "primary");
    byId("status").hidden = true;
    lockSheet(
      say("table.name"),
      make("p", { role: "alert" }, say(key, { reason })),
      // A browser does not fetch a module again once that has failed.
      row(code !== "not_loaded" && again),
      this.#commands.prose(say("activity.other_way")),
    );
  }

  async #connect() {
    /** @type {typeof import("@discord/embedded-app-sdk")} */
    const { DiscordSDK } = await import(new URL("../sdk/index.mjs", import.meta.url).href);
    // Left on, the SDK would copy the page's console to Discord.
    const sdk = new DiscordSDK(this.#application, { disableConsoleLogOverride: true });
    await sdk.ready();
    return sdk;
  }
}
