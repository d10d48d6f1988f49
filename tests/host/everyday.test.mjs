// Starting a Gateway costs more than most tests do, so the features that need no special set-up share one.
import { after, before, describe } from "node:test";
import { checkInTests } from "./everyday/check-in.mjs";
import { companionTests } from "./everyday/companion.mjs";
import { continuityTests, webChatTests } from "./everyday/continuity.mjs";
import { importTests } from "./everyday/import.mjs";
import { activationTests, memoryTests, writeOldNotes } from "./everyday/memory.mjs";
import { repeatsTests } from "./everyday/repeats.mjs";
import { styleTests } from "./everyday/style.mjs";
import { World } from "./world.mjs";

const world = new World();
before(() => {
  writeOldNotes(world);
  return world.open();
});
after(() => world.close());

describe("WebChat", () => webChatTests(world));

const groups = {
  memory: memoryTests,
  style: styleTests,
  "check-ins": checkInTests,
  companion: companionTests,
  import: importTests,
  repeats: repeatsTests,
  continuity: continuityTests,
  activation: activationTests,
};
for (const [name, addTests] of Object.entries(groups)) {
  describe(name, () => {
    addTests(world);
    after(() => world.startOver());
  });
}
