/** Go's own lib/wasm/wasm_exec.js, which web/build takes from the installed Go. */
declare module "go-runtime";

declare class Go {
  importObject: WebAssembly.Imports;
  /** Settles when the program ends. */
  run(instance: WebAssembly.Instance): Promise<void>;
}
