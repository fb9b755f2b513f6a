// chicane selftest
#include "shared/tools/selftest/selftest.hpp"

#include "client/cli/commands.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/output.hpp"
#include "shared/physics/world/world.hpp"

namespace chicane {
namespace {

void print_as_json(std::span<const SelfCheck> checks, bool passed) {
  Json rows = Json::array();
  for (const SelfCheck& check : checks) {
    rows.push_back({{"name", check.name},
                    {"path", name_of(check.path)},
                    {"passed", !check.fault},
                    {"hash", format_hash(check.hash)},
                    {"pinned_hash", format_hash(check.pinned_hash)},
                    {"reason", check.fault ? Json(check.fault->message) : Json()}});
  }
  print_json({{"passed", passed}, {"physics_revision", newest_physics_revision}, {"checks", rows}});
}

void print_as_table(std::span<const SelfCheck> checks, const Status& status) {
  for (const SelfCheck& check : checks) {
    fmt::print("{:<8}{:<20}{}  {}\n", name_of(check.path), check.name, format_hash(check.hash),
               check.fault ? "FAILED: " + check.fault->message : "ok");
  }
  if (status) {
    fmt::print("passed: this machine gives the pinned bits of physics revisions 1 to {}\n",
               newest_physics_revision);
  } else {
    fmt::print("{}\n", status.error().message);
  }
}

Exit run_selftest_command(const bool& json) {
  const std::vector<SelfCheck> checks = run_selftest(available_simd_paths());
  const Status status = selftest_status(checks);
  if (json) {
    print_as_json(checks, static_cast<bool>(status));
  } else {
    print_as_table(checks, status);
  }
  return status ? Exit::done : Exit::check_failed;
}

}  // namespace

void declare_selftest(Command command) {
  bool& json = set_action(command, run_selftest_command);
  command.flag("--json", json, "One JSON object");
  command.example("chicane selftest --json");
}

}  // namespace chicane
