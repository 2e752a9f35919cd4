// The static site's API, which is WebAssembly: fetching it, and keeping it for use offline.

import { find } from "../dom.js";

const tag = find('meta[name="clausal-program"]', HTMLMetaElement);

/** The page's policy lets a script's address come only through here. @type {{createScriptURL(address: string): string} | undefined} */
const policy = /** @type {any} */ (window).trustedTypes?.createPolicy("workers", { createScriptURL: String });
/** @param {string} address */
const trusted = (address) => policy?.createScriptURL(address) ?? address;

/** @param {string | URL} address */
async function get(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.url} gives status ${response.status}`);
  return response;
}

/** Compiles it as it arrives. Not every web space knows its type, so that is stated here. */
async function compile() {
  const bar = find("#loading progress", HTMLProgressElement);
  let arrived = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      bar.value = (arrived += chunk.length) / Number(tag.dataset.bytes);
      stream.enqueue(chunk);
    },
  });
  const { body } = await get(tag.content);
  return WebAssembly.compileStreaming(new Response(body?.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } }));
}

/**
 * Returns a function that starts a worker. That needs no network, so an open page outlasts
 * both the connection and its own version on the web space.
 */
export async function loadProgram() {
  const [program, script] = await Promise.all([compile(), get(new URL("../../workers/api.js", import.meta.url)).then((response) => response.text())]);
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  // Only https and localhost have service workers. Without one, the site still works online.
  navigator.serviceWorker?.register(trusted(tag.dataset.offline ?? "")).catch(() => {});
  return () => {
    const worker = new Worker(trusted(address));
    worker.postMessage({ program });
    return worker;
  };
}
