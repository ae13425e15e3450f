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

const READY_MS = 10_000;

export class SignIn {
  #application;
  #server;
  #commands;
  /** @type {DiscordSDK | null} */
  #sdk = null;

  /** @param {string} application @param {Server} server @param {Commands} commands */
  constructor(application, server, commands) {
    this.#application = application;
    this.#server = server;
    this.#commands = commands;
  }

  async begin() {
    lockSheet(say("table.name"), make("p", {}, say("activity.signing_in")));
    const sdk = await this.#connect().catch(() => null);
    if (!sdk) return this.fail("activity_down");
    const authorised = await sdk.commands
      .authorize({
        client_id: this.#application,
        response_type: "code",
        state: "",
        // Discord asks the player only the first time.
        prompt: "none",
        scope: ["identify"],
      })
      .catch(() => null);
    if (!authorised) return this.fail("cancelled");
    this.#server.startInDiscord(sdk.instanceId, authorised.code, () => {
      byId("status").hidden = false;
      unlockSheet();
    });
  }

  /** @param {string} code */
  fail(code) {
    // A few refusals have words of their own inside Discord.
    const key = [`activity.${code}`, `refusal.${code}`].find(knows) ?? "activity.no_server";
    byId("status").hidden = true;
    lockSheet(
      say("table.name"),
      make("p", { role: "alert" }, say(key)),
      row(button(say("activity.try_again"), () => this.begin(), "primary")),
      this.#commands.prose(say("activity.other_way")),
    );
  }

  async #connect() {
    /** @type {typeof import("@discord/embedded-app-sdk")} */
    const { DiscordSDK } = await import(new URL("../sdk/index.mjs", import.meta.url).href);
    // Left on, the SDK would copy the page's console to Discord.
    const sdk = this.#sdk ?? new DiscordSDK(this.#application, { disableConsoleLogOverride: true });
    await new Promise((resolve, reject) => {
      setTimeout(reject, READY_MS);
      sdk.ready().then(resolve);
    });
    this.#sdk = sdk;
    return sdk;
  }
}
