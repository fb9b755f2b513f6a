#include "server/app/deliver.hpp"

#include <fmt/ranges.h>

#include "server/app/data_pool.hpp"
#include "server/app/serve.hpp"
#include "server/base/delivery_wait.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/output.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

/// Nothing is lost by giving up, and whoever ran it can run it again.
constexpr std::chrono::seconds deliverer_outage_limit{3};
constexpr std::chrono::milliseconds deliverer_interval{50};

class Deliverer {
 public:
  explicit Deliverer(ServerConfig config) : config_(std::move(config)) {}

  /// False if a server has the folder, or has come to want it.
  Result<bool> deliver(const std::filesystem::path& folder) {
    const Result<std::optional<FolderLock>> lock = lock_folder_for_delivery(folder);
    CHICANE_TRY(lock);
    if (!*lock) {
      return false;
    }
    config_.data = folder.string();
    Result<ServerSetup> setup = prepare_server(config_);
    CHICANE_TRY(setup);
    is_wanted_ = false;
    CHICANE_TRY(serve(*std::move(setup), {},
                      {.await_deliveries = std::bind_front(&Deliverer::await, this)}));
    return !is_wanted_;
  }

  bool is_stopped() const { return is_stopped_; }

 private:
  Status await(const Deliveries& deliveries, const std::function<bool()>& is_database_up) {
    DeliveryWait wait(deliverer_outage_limit);
    std::vector<std::string> left;
    do {
      is_stopped_ = !signals_.wait_until(Network::now() + deliverer_interval).empty();
      is_wanted_ = is_folder_wanted(config_.data);
      left = deliveries.waiting();
    } while (!is_stopped_ && !is_wanted_ && !wait.is_over(left, is_database_up(), Network::now()));

    if (const std::vector<std::string> given_up = deliveries.given_up(); !given_up.empty()) {
      return fail("the log has the cause; left: {}", fmt::join(given_up, ", "));
    }
    if (left.empty()) {
      note_delivered(config_);
      is_wanted_ = false;
    }
    if (left.empty() || is_wanted_) {
      return {};
    }
    const char* cause = is_database_up() ? "the database does not take it" : "the database is away";
    return fail("{}; left: {}", is_stopped_ ? "stopped by a signal" : cause, fmt::join(left, ", "));
  }

  ServerConfig config_;
  StopWatcher signals_;
  bool is_stopped_ = false;
  bool is_wanted_ = false;
};

Result<std::vector<std::filesystem::path>> folders_to_deliver(const ServerConfig& config) {
  if (config.data_pool.empty()) {
    if (!is_data_folder(config.data)) {
      return fail("--deliver: {} is not the data folder of a server", config.data);
    }
    return std::vector<std::filesystem::path>{config.data};
  }
  if (std::error_code error; !std::filesystem::is_directory(config.data_pool, error)) {
    return fail("--data-pool: {} is no folder", config.data_pool);
  }
  Result<std::vector<std::filesystem::path>> folders = list_data_folders(config.data_pool);
  CHICANE_TRY(folders);
  std::erase_if(*folders, [&](const auto& one) { return is_delivered(one, config.database); });
  return folders;
}

}  // namespace

Outcome deliver_folders(const ServerConfig& config) {
  const Result<std::vector<std::filesystem::path>> folders = folders_to_deliver(config);
  CHICANE_TRY(folders);
  Deliverer deliverer(config);
  Exit exit = Exit::done;
  for (const std::filesystem::path& folder : *folders) {
    Result<bool> delivered =
        deliverer.is_stopped() ? fail("stopped by a signal") : deliverer.deliver(folder);
    if (delivered && !*delivered && config.data_pool.empty()) {
      delivered = fail("a server is using this folder, and delivers it itself");
    }
    const std::string name = printable(folder.string());
    if (!delivered) {
      fmt::print(stderr, "{} is not delivered: {}\n", name, printable(delivered.error().message));
      exit = Exit::check_failed;
    } else if (*delivered && config.json) {
      print_json({{"event", "delivered"}, {"folder", name}});
    } else if (*delivered) {
      fmt::print("{} is delivered.\n", name);
    }
  }
  return exit;
}

}  // namespace chicane
