// A worker of the static site. It is sent the API's WebAssembly, and then one request at a time.
// cmd/site puts Go's runtime in front of this text.

/** @type {Promise<WebAssembly.Memory>} */
let started;

/** @param {WebAssembly.Module} program */
async function start(program) {
  const go = new Go();
  const instance = await WebAssembly.instantiate(program, go.importObject);
  go.run(instance).finally(crash); // it ends only by failing, as when the browser has no more memory for it
  return /** @type {WebAssembly.Memory} */ (instance.exports.mem);
}

const crash = () => postMessage({ crashed: true });

addEventListener("message", async ({ data: { program, route, body } }) => {
  try {
    const memory = await (started ??= start(program));
    if (route) serve(route, body, (text, isLast) => postMessage({ text, isLast, bytes: memory.buffer.byteLength }));
  } catch {
    crash();
  }
});
