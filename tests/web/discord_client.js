/** Discord's client, as far as the SDK meets it: the handshake, and `authorize`. */

const [HANDSHAKE, FRAME] = [0, 1];
const frame = document.querySelector("iframe");

addEventListener("message", async ({ source, data: [opcode, payload] }) => {
  if (source !== frame.contentWindow) return;
  const answer = (reply) => source.postMessage([FRAME, reply], location.origin);
  if (opcode === HANDSHAKE) {
    const config = { api_endpoint: "//discord.invalid/api", environment: "production" };
    answer({ cmd: "DISPATCH", evt: "READY", nonce: null, data: { v: 1, config } });
    return;
  }
  const { cmd, nonce, args } = payload;
  const code = cmd === "AUTHORIZE" && (await window.authorize(args));
  if (code) answer({ cmd, nonce, evt: null, data: { code } });
  else answer({ cmd, nonce, evt: "ERROR", data: { code: 5000, message: "Refused" } });
});
