// What a worker has and a page has not.
interface Session { reply(key: number, source: string, request: string): Uint8Array }
declare const wasm_bindgen: { initSync(options: { module: BufferSource }): void; Session: new () => Session };
declare class FileReaderSync { readAsArrayBuffer(blob: Blob): ArrayBuffer }
