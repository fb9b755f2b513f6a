#include "server/app/server_program.hpp"

#include "server/app/serve.hpp"
#include "server/config/flags.hpp"
#include "server/log/logging.hpp"
#include "shared/cli/output.hpp"
#include "shared/tools/selftest/selftest.hpp"

namespace chicane {
namespace {

void report_check(const ServerSetup& setup) {
  if (setup.config.json) {
    print_json({{"event", "checked"}, {"rooms", setup.rooms.settings.size()}});
  } else {
    fmt::print("{}The settings are sound.\n", describe_rooms(setup.rooms.settings));
  }
}

Status host(const ServerFlags& flags, const Command& program) {
  Result<ServerConfig> config = flags.config(program);
  CHICANE_TRY(config);
  Result<ServerSetup> setup = prepare_server(*std::move(config));
  CHICANE_TRY(setup);
  if (flags.only_checks()) {
    report_check(*setup);
    return {};
  }
  CHICANE_TRY(within("refusing to host", quick_selftest()));
  set_up_logging(setup->config.log_level, setup->config.log_json);
  return serve(*std::move(setup), [&] { return flags.config(program); });
}

}  // namespace

int run_server_program(int argc, char** argv) {
  ServerFlags flags;
  return run_program(argc, argv, "chicane-server", "Hosts Chicane races and time trials.",
                     [&](Command& program) {
                       flags.declare(program);
                       program.action([&flags, program] {
                         const Status hosted = host(flags, program);
                         return hosted ? Outcome(Exit::done) : hosted.error();
                       });
                     });
}

}  // namespace chicane
