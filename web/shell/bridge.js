// Starts the WebAssembly program, on the page or in the worker, and carries its calls to services.

/** @param {string} name */
export async function compile(name) {
  // Not compileStreaming, which needs the host to know the type of .wasm files.
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @param {WebAssembly.Module} module
 * @param {Services} services
 * @param {WebAssembly.ModuleImports} imports what else the program may use. The rest is stubbed.
 * @returns {Promise<Exports>}
 */
export async function instantiate(module, services, imports) {
  /** @type {Uint8Array} */
  let reply = new Uint8Array();
  const bytes = (/** @type {number} */ at, /** @type {number} */ length) =>
    new Uint8Array(program.memory.buffer, at >>> 0, length);
  /** @type {WebAssembly.ModuleImports} */
  const env = {
    ...Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, () => {}])),
    ...imports,
    plytree_now: () => performance.now() / 1000,
    plytree_call(/** @type {number} */ at, /** @type {number} */ length) {
      const [name, ...texts] = JSON.parse(new TextDecoder().decode(bytes(at, length)));
      const result = services[name](...texts) ?? "";
      reply = typeof result === "string" ? new TextEncoder().encode(result) : result;
      return reply.length;
    },
    plytree_reply: (/** @type {number} */ at) => bytes(at, reply.length).set(reply),
  };
  const instance = await WebAssembly.instantiate(module, { env });
  const program = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  return program;
}
