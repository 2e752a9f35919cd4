// What cmd/site and the WebAssembly give the scripts of static/workers.

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare function serve(route: string, body: string, send: (text: string, isLast: boolean) => void): void;

declare const site: { version: string; files: string[] };
