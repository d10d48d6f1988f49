#include "core/engine/engine.h"
#include "tests/claworld/scenario.h"

namespace kith::test {
namespace {

/// A host with a clock and nothing else.
class BareHost final : public Host {
 public:
  Instant now() override { return at("01-04 10:00"); }
  void log(LogLevel /*level*/, const std::string& /*message*/) override {}
  bool has_scheduler() const override { return false; }
  Result<std::vector<HostJob>> list_jobs() override { return invalid("none"); }
  Result<std::string> add_job(const JobRequest& /*job*/) override { return invalid("none"); }
  Result<> remove_job(const std::string& /*id*/) override { return invalid("none"); }
  bool has_model() const override { return false; }
  Result<std::string> complete(const Completion& /*request*/) override { return invalid("none"); }
  Result<std::string> run_session(const Json& /*request*/) override { return invalid("none"); }
  Result<> note_session(const Json& /*request*/) override { return invalid("none"); }
  Result<Json> http(const Json& /*request*/) override { return invalid("none"); }
};

TEST(ClaworldData, TheFolderIsExportedForgottenAndRestoredForTheOwnerAlone) {
  Scenario s;
  s.story.call("kith_claworld", {{"action", "write"}, {"file", "NOW"}, {"text", "- A goal"}});
  Engine engine({{"home", s.story.folder.path.string()}}, std::make_unique<BareHost>());
  Part& part = *engine.parts().at("claworld");
  EXPECT_TRUE(part.export_files(engine, "guest").is_null());
  part.forget(engine, "guest");
  const Json files = part.export_files(engine, "owner");
  part.forget(engine, "owner");
  EXPECT_FALSE(std::filesystem::exists(s.story.workspace() / ".claworld"));
  EXPECT_THROW(part.restore_files(engine, "owner", {{"a/../../SOUL.md", "x"}}), Failure);
  part.restore_files(engine, "owner", files);
  EXPECT_EQ(s.story.file(".claworld/context/NOW.md"), "- A goal\n");
}

}  // namespace
}  // namespace kith::test
