// Takes the toolchain's path out of a binary, by overwriting its strings where they stand.

// Whoever could write the old path on a user's machine would choose OpenSSL's configuration and modules.
const nowhere = "/nonexistent";

/**
 * Replaces a whole C string. Conda leaves zeros after each path that it has filled in, which a longer one may use.
 * @param {Buffer} bytes @param {string} from @param {string} to
 */
function replaceString(bytes, from, to) {
  const [oldSize, newSize] = [Buffer.byteLength(from), Buffer.byteLength(to)];
  for (let at; (at = bytes.indexOf(`${from}\0`)) >= 0; ) {
    if (bytes.subarray(at + oldSize, at + newSize + 1).some(Boolean)) throw new Error(`no room to replace ${from}`);
    bytes.fill(0, at, at + oldSize).write(to, at);
  }
}

/** @param {Buffer} bytes @param {string} toolchain */
export function relocate(bytes, toolchain) {
  replaceString(bytes, `${toolchain}/bin/../lib`, "$ORIGIN/../lib");
  replaceString(bytes, `${toolchain}/share/terminfo`, "/etc/terminfo:/lib/terminfo:/usr/share/terminfo");
  const filler = nowhere.padEnd(Buffer.byteLength(toolchain), "/");
  for (let at = 0; (at = bytes.indexOf(toolchain, at)) >= 0; ) bytes.write(filler, at);
  return bytes;
}
