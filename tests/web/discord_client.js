/** Discord's client, as far as the SDK meets it: the handshake, and `authorize`. */

const [HANDSHAKE, FRAME] = [0, 1];
const frame = document.querySelector("iframe");
let greeted = false;

addEventListener("message", async ({ source, data: [opcode, payload] }) => {
  if (source !== frame.contentWindow) return;
  const answer = (reply) => source.postMessage([FRAME, reply], location.origin);
  if (opcode === HANDSHAKE) {
    // A frame that has been loaded again is not greeted again.
    if (greeted) return;
    greeted = true;
    const config = { api_endpoint: "//discord.invalid/api", environment: "production" };
    answer({ cmd: "DISPATCH", evt: "READY", nonce: null, data: { v: 1, config } });
    return;
  }
  const { cmd, nonce, args } = payload;
  const given = cmd === "AUTHORIZE" && (await window.authorize(args));
  if (typeof given === "string") return answer({ cmd, nonce, evt: null, data: { code: given } });
  const message = given?.error ?? "OAuth2 Error: access_denied";
  answer({ cmd, nonce, evt: "ERROR", data: { code: 5000, message } });
});
