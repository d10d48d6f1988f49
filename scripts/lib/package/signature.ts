// Checks the ad-hoc signature of a Mach-O file, which is a SHA-256 hash of each of its pages. Apple's `codesign` does
// the same, but runs only on a Mac.
import { createHash } from "node:crypto";

const EMBEDDED_SIGNATURE = 0xfade0cc0;
const CODE_DIRECTORY = 0xfade0c02;
const SHA_256 = 2;
const HASH_BYTES = 32;

/** What is wrong with the signature that begins at byte `start` of the file, if anything is. */
export function signatureFault(file: Buffer, start: number): string | undefined {
  const signature = file.subarray(start);
  if (signature.readUInt32BE(0) !== EMBEDDED_SIGNATURE) return "has a signature of an unknown kind";
  // The first entry of the index is the code directory.
  const directory = signature.subarray(signature.readUInt32BE(16));
  if (directory.readUInt32BE(0) !== CODE_DIRECTORY || directory.readUInt8(37) !== SHA_256)
    return "has a signature with no SHA-256 code directory";

  const hashes = directory.subarray(directory.readUInt32BE(16));
  const pages = directory.readUInt32BE(28);
  const signedBytes = directory.readUInt32BE(32);
  const pageBytes = 2 ** directory.readUInt8(39);
  if (signedBytes !== start || pages !== Math.ceil(start / pageBytes)) return "is signed only in part";
  for (let page = 0; page < pages; page++) {
    const content = file.subarray(page * pageBytes, Math.min((page + 1) * pageBytes, start));
    const hash = createHash("sha256").update(content).digest();
    if (!hash.equals(hashes.subarray(page * HASH_BYTES, (page + 1) * HASH_BYTES)))
      return `has a signature that does not match its page ${page}`;
  }
  return undefined;
}
