// Requests to the static site's workers. A worker hears nothing while it works, so each
// takes one request at a time, and the way to cancel that is to end the worker.

/** @import { Send } from "../api.js" */
import { loadProgram } from "./program.js";

/** A long search, a long listing, and a quick question beside them. */
const mostWorkers = 3;
/** How long, in milliseconds, cancelled work may go on. Most of it ends sooner than a new worker starts. */
const grace = 400;
/** The API gives up by itself after 20 seconds. This is for a stage that does not. */
const deadline = 30_000;
/** WebAssembly never gives memory back, so a worker that has grown to this is replaced. */
const mostIdleBytes = 256 << 20;

const gaveUp = "gave up after 30s; the command line has no such limit";
const crashed = "the work ran short of memory, and was ended. Nothing is lost; the command line takes larger problems";

const startWorker = await loadProgram();
const idle = [startWorker()];
let busy = 0;
/** The requests that wait for a worker, in order of arrival. @type {Set<() => void>} */
const waiting = new Set();

function admitNext() {
  const [next] = waiting;
  if (busy < mostWorkers && waiting.delete(next)) next();
}

/** Resolves to whether the worker is fit for more. @param {Worker} worker @param {Parameters<Send>} request @returns {Promise<boolean>} */
function work(worker, [route, body, hear, signal]) {
  return new Promise((resolve) => {
    const finish = (/** @type {boolean} */ isFit) => {
      clearTimeout(timer);
      worker.onmessage = worker.onerror = null;
      resolve(isFit);
    };
    const fail = (/** @type {string} */ message) => {
      hear(JSON.stringify({ error: { message } }));
      finish(false);
    };
    const timer = setTimeout(fail, deadline, gaveUp);
    signal?.addEventListener("abort", () => setTimeout(resolve, grace, false));
    worker.onerror = () => fail(crashed);
    worker.onmessage = ({ data }) => {
      if (data.crashed) return fail(crashed);
      hear(data.text);
      return data.isLast && finish(data.bytes < mostIdleBytes);
    };
    worker.postMessage({ route, body });
  });
}

/** @type {Send} */
export function send(...request) {
  const signal = request[3];
  return new Promise((resolve, reject) => {
    const start = async () => {
      busy++;
      const worker = idle.pop() ?? startWorker();
      if (await work(worker, request)) idle.push(worker);
      else worker.terminate();
      busy--;
      resolve();
      admitNext();
    };
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => {
      waiting.delete(start);
      reject(signal.reason);
    });
    waiting.add(start);
    admitNext();
  });
}
