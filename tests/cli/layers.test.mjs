import assert from "node:assert/strict";
import { test } from "node:test";
import { mayInclude } from "../../scripts/lib/layers.ts";

test("an include may only run towards the base, and never between features", () => {
  assert.ok(mayInclude("core/features/memory/recall.cc", "core/runtime/runtime.h"));
  assert.ok(mayInclude("core/features/memory/recall.cc", "core/features/memory/index.h"));
  assert.ok(mayInclude("core/app/reading/answer.cc", "core/features/memory/index.h"));
  assert.ok(!mayInclude("core/features/memory/recall.cc", "core/features/style/state.h"));
  assert.ok(!mayInclude("core/runtime/runtime.cc", "core/features/style/state.h"));
  assert.ok(!mayInclude("core/features/style/state.cc", "core/app/engine.h"));
  assert.ok(!mayInclude("core/base/time.cc", "plugin/include/kith.h"));
  assert.ok(!mayInclude("core/unlisted/file.cc", "core/base/time.h"));
});
