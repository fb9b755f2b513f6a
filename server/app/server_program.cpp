#include "server/app/server_program.hpp"

#include <spdlog/spdlog.h>

#include "server/app/data_pool.hpp"
#include "server/app/deliver.hpp"
#include "server/app/serve.hpp"
#include "server/app/server_key.hpp"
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

Status check_modes(const ServerConfig& config) {
  if (config.deliver && config.database.empty()) {
    return fail("--deliver needs a database; give --database, or set CHICANE_DATABASE");
  }
  if (config.deliver && config.agones) {
    return fail("--deliver hosts nothing, so it cannot be used with --agones");
  }
  return {};
}

/// Whether this server could start in a folder that another has left.
Status check_pooled_folder(ServerConfig config, const std::filesystem::path& folder) {
  config.data = folder.string();
  CHICANE_TRY(prepare_server(config));
  CHICANE_TRY(load_server_key(config));
  return {};
}

Status host(ServerSetup setup, const ConfigReader& read_given) {
  Supervision supervision;
  if (setup.config.agones) {
    const Result<Sidecar> sidecar = Sidecar::from_environment();
    CHICANE_TRY(sidecar);
    supervision.assignment = await_assignment(*sidecar);
    if (!supervision.assignment) {
      return {};
    }
  }
  const std::optional<Assignment>& assignment = supervision.assignment;
  const Result<PooledFolder> folder =
      setup.config.data_pool.empty()
          ? PooledFolder{setup.config.data}
          : take_pooled_folder(setup.config, std::bind_front(check_pooled_folder, setup.config));
  CHICANE_TRY(folder);
  const auto complete = [&](Result<ServerConfig> config) -> Result<ServerConfig> {
    CHICANE_TRY(config);
    config->data = config->data_pool.empty() ? config->data : folder->path.string();
    CHICANE_TRY(assignment ? take_addresses(assignment->server, *config) : Status());
    return config;
  };

  const Result<ServerConfig> config = complete(setup.config);
  CHICANE_TRY(config);
  if (!config->data_pool.empty()) {
    spdlog::info("the data folder is {}", config->data);
  }
  if (assignment) {
    log_assignment(assignment->server, *config);
  }
  Result<ServerSetup> whole = *config == setup.config ? std::move(setup) : prepare_server(*config);
  CHICANE_TRY(whole);
  return serve(*std::move(whole), [&] { return complete(read_given()); }, supervision);
}

Outcome run_server(const ServerFlags& flags, const Command& program) {
  Result<ServerConfig> config = flags.config(program);
  CHICANE_TRY(config);
  CHICANE_TRY(check_modes(*config));
  if (!config->data_pool.empty()) {
    // The settings are checked as for an empty folder, before one is taken.
    config->data = (std::filesystem::path(config->data_pool) / "server-0").string();
  }
  Result<ServerSetup> setup = prepare_server(*std::move(config));
  CHICANE_TRY(setup);
  if (flags.only_checks()) {
    report_check(*setup);
    return Exit::done;
  }
  CHICANE_TRY(within("refusing to host", quick_selftest()));
  set_up_logging(setup->config.log_level, setup->config.log_json);
  if (setup->config.deliver) {
    return deliver_folders(setup->config);
  }
  CHICANE_TRY(host(*std::move(setup), [&] { return flags.config(program); }));
  return Exit::done;
}

}  // namespace

int run_server_program(int argc, char** argv) {
  ServerFlags flags;
  return run_program(argc, argv, "chicane-server", "Hosts Chicane races and time trials.",
                     [&](Command& program) {
                       flags.declare(program);
                       program.action([&flags, program] { return run_server(flags, program); });
                     });
}

}  // namespace chicane
