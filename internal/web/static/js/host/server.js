// Requests to the server of `clausal play`.

/** @import { Send } from "../api.js" */

/** @type {Send} */
export async function send(route, body, hear, signal) {
  const headers = { "Content-Type": "application/json", Accept: "application/x-ndjson" };
  const response = await fetch(`api/v1/${route}`, { method: "POST", headers, body, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let line = "";
  for (let part; (part = (await reader?.read())?.value) !== undefined; ) {
    const [first, ...others] = part.split("\n");
    line += first;
    for (const next of others) {
      hear(line);
      line = next;
    }
  }
}
