// Takes the toolchain's path out of a binary, by overwriting its strings where they stand.

// Whoever could write the old path on a user's machine would choose OpenSSL's configuration and modules.
const nowhere = "/nonexistent";

/** @param {Buffer} bytes @param {string} from @param {string} to @param {string} padding */
function overwrite(bytes, from, to, padding) {
  const replacement = to.padEnd(Buffer.byteLength(from), padding);
  for (let at = 0; (at = bytes.indexOf(from, at)) >= 0; ) bytes.write(replacement, at);
}

/** @param {Buffer} bytes @param {string} toolchain */
export function relocate(bytes, toolchain) {
  // The programs' search path for libraries, as the compiler wrote it.
  overwrite(bytes, `${toolchain}/bin/../lib\0`, "$ORIGIN/../lib", "\0");
  overwrite(bytes, toolchain, nowhere, "/");
  return bytes;
}
