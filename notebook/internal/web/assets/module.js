// Loads a Go module, in a page or in a Web Worker. A module is stored gzipped under
// a name that no host unpacks by itself, so that it is as small from any host.
import "./wasm_exec.js";

/**
 * start resolves once the module runs, with a promise of its end.
 * @param {string} name
 * @param {(bytes: number) => void} progress is told how much has come
 */
export async function start(name, progress) {
  const response = await fetch(new URL(name + ".wasm.gzip", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  let loaded = 0;
  const counted = new TransformStream({
    transform(chunk, controller) {
      progress((loaded += chunk.length));
      controller.enqueue(chunk);
    },
  });
  const code = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
  const go = new Go();
  const headers = { "Content-Type": "application/wasm" };
  const { instance } = await WebAssembly.instantiateStreaming(new Response(code, { headers }), go.importObject);
  return { ended: go.run(instance) };
}
