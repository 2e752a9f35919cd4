// Files in and out of the page. The server gets their bytes, never their names.

import { element, find } from "./dom.js";

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} selector A file input. @param {(...files: File[]) => unknown} use */
export function onFile(selector, use) {
  const input = find(selector, HTMLInputElement);
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same file can be chosen again
    if (files.length > 0) use(...files);
  });
}

/** Keeps the bytes as they are, for the server to detect their encoding. @param {Blob} file */
export async function base64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
