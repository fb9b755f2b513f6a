#include "server/archive/sharing/session_sharing.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_waiting_session_reads = 4096;  // Each download has one at a time.
constexpr std::size_t max_waiting_removals = 64;
/// How long the taking in of a folder may hold up the first answers.
constexpr std::chrono::seconds first_deliveries{3};
/// How long a server that stops goes on delivering. What is left stays in its folder.
constexpr std::chrono::seconds last_deliveries{3};

}  // namespace

SessionSharing::SessionSharing(const ArchiveSettings& settings, SessionSpool& spool)
    : spool_(&spool),
      courier_(settings, spool),
      reader_(settings.database->settings),
      questions_{max_waiting_session_reads},
      orders_{max_waiting_removals} {
  reader_thread_.post(questions_, 0, [caught_up = caught_up_.get_future().share()] {
    caught_up.wait_for(first_deliveries);
  });
  wake();
}

void SessionSharing::run_courier() {
  const auto deadline = std::chrono::steady_clock::now() + last_deliveries;
  bool has_more = courier_.work();
  while (has_more && courier_thread_.is_stopping() && std::chrono::steady_clock::now() < deadline) {
    has_more = courier_.work();
  }
  if (has_more) {
    wake();
  } else if (!std::exchange(has_caught_up_, true)) {
    caught_up_.set_value();
  }
}

bool SessionSharing::browse(Viewer viewer, std::function<void(ResultsCatalogue&)> answer) {
  return reader_thread_.post(questions_, 1,
                             [this, who = std::move(viewer), reply = std::move(answer)] {
                               SharedCatalogue catalogue(reader_, *spool_, who);
                               reply(catalogue);
                             });
}

bool SessionSharing::read(std::string id,
                          std::function<void(const Result<StoredResults>&)> answer) {
  return reader_thread_.post(questions_, 1,
                             [this, asked = std::move(id), reply = std::move(answer)] {
                               const Viewer stranger;
                               reply(SharedCatalogue(reader_, *spool_, stranger).read(asked));
                             });
}

void SessionSharing::amend(std::string id, std::function<void(const Status&)> answer) {
  courier_thread_.post(orders_, 0, [this, asked = std::move(id), reply = std::move(answer)] {
    reply(courier_.amend(asked));
  });
}

bool SessionSharing::remove(std::string id, std::function<void(const Status&)> answer) {
  return courier_thread_.post(orders_, 1, [this, asked = std::move(id), reply = std::move(answer)] {
    reply(courier_.remove(asked));
  });
}

}  // namespace chicane
