import { run } from "../host/installing.mjs";

/** The path of the package under test: `KITH_TARBALL`, or else what `scripts/package` makes for these platforms. */
export async function tarballFor(...platforms) {
  return process.env.KITH_TARBALL ?? (await run("scripts/package", platforms));
}
