#include "server/leaderboard/live_laps.hpp"

#include "server/database/changes.hpp"
#include "server/database/schema.hpp"
#include "server/leaderboard/proof.hpp"
#include "shared/base/files.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_queued_laps = 4096;

/// One round of deliveries, and so what a long spool adds to starting and stopping.
constexpr std::chrono::seconds delivery_round{5};

void lose(const Error& cause, const Leaderboard::OnSafe& on_safe) {
  const Error error = within("a lap could not be kept", cause);
  spdlog::error("leaderboard: {}", printable(error.message));
  on_safe(error);
}

Status set_aside(const std::filesystem::path& file, const Error& cause) {
  const auto aside = std::filesystem::path(file).replace_extension(".refused");
  spdlog::error("leaderboard: {}: {}", printable(aside.string()), printable(cause.message));
  return std::rename(file.c_str(), aside.c_str()) == 0 ? Status() : file_error(aside, "write");
}

}  // namespace

LiveLaps::LiveLaps(std::filesystem::path spool, Store store, Metrics& metrics,
                   DatabaseHealth& health)
    : spool_(std::move(spool)),
      store_(std::move(store)),
      metrics_(&metrics),
      health_(&health),
      to_spool_{max_queued_laps},
      to_store_{max_queued_laps} {
  make_round();
  writer_.emplace([this] { make_round(); });
}

LiveLaps::~LiveLaps() {
  spooler_.reset();
  writer_.reset();
  // If this fails, the enrolment lapses by itself.
  if (const auto hosted = store_.hosted(); !hosted->is_alone() && health_->is_up()) {
    std::ignore = store_.transact(SqlAccess::write_rows, withdraw_server, hosted->server_id);
  }
  if (!held_.empty()) {
    spdlog::error("leaderboard: {} laps are lost, since the disk never took them", held_.size());
  }
}

void LiveLaps::submit(LiveLap lap, Leaderboard::OnSafe on_safe) {
  ++arriving_;
  on_safe = [this, told = std::move(on_safe)](const Result<SafeLap>& safe) {
    ++arrived_;
    if (told) {
      told(safe);
    }
  };
  if (!spooler_->post(to_spool_, 1,
                      [this, lap = std::move(lap), on_safe, entered_us = wall_time_us()] {
                        secure(lap, entered_us, on_safe);
                      })) {
    lose(fail("{} laps are already waiting for the disk", max_queued_laps), on_safe);
  }
}

// A lap is added to `waiting_` before it leaves `arriving_`, so they are read the other way round.
std::size_t LiveLaps::undelivered() const {
  const std::size_t arriving = arriving_;
  return arriving + waiting_;
}

bool LiveLaps::after_spool(std::function<void(Store&)> work) {
  return writer_->post(to_store_, 1, [this, work = std::move(work)] {
    deliver_spool();
    work(store_);
  });
}

Status LiveLaps::spool(const SignedLap& lap) const {
  return spool_lap(spool_, lap.entered_us, format_hex(lap.id), lap.lock, lap.file);
}

void LiveLaps::secure(const LiveLap& lap, Microseconds entered_us,
                      const Leaderboard::OnSafe& on_safe) {
  Bytes file = seal_ghost(lap.ghost, lap.signer);
  const Result<SealedGhost> ghost = open_sealed_ghost(file);
  if (!ghost) {
    lose(ghost.error(), on_safe);
    return;
  }
  SignedLap sealed{std::move(file), ghost->seal.digest, entered_us, lap.lock};
  const Status spooled = spool(sealed);
  if (spooled) {
    on_safe(SafeLap{sealed.id, sealed.file.size()});
    writer_->wake();
    return;
  }
  metrics_->write_errors.add();
  spdlog::error("leaderboard: {}", printable(spooled.error().message));
  if (!writer_->post(to_store_, 1,
                     [this, sealed = std::move(sealed), on_safe] { hold(sealed, on_safe); })) {
    lose(spooled.error(), on_safe);
  }
}

/// The database may be on a disk that has room.
Status LiveLaps::rescue(const SignedLap& lap) {
  const Status connected = store_.connect();
  const Result<ProvedLap> proved =
      connected ? prove(lap.file, lap.entered_us, lap.lock) : connected.error();
  return proved ? store(*proved) : proved.error();
}

void LiveLaps::hold(SignedLap lap, const Leaderboard::OnSafe& on_safe) {
  if (const Status stored = rescue(lap); stored) {
    on_safe(SafeLap{lap.id, lap.file.size()});
  } else if (held_.size() >= max_queued_laps) {
    lose(stored.error(), on_safe);
  } else {
    const Error error =
        fail("ghost {} waits in memory: {}", format_hex(lap.id), stored.error().message);
    spdlog::error("leaderboard: {}", printable(error.message));
    held_.push_back(std::move(lap));
    on_safe(error);
  }
}

/// One that fails goes to the back, so that it holds up no other.
void LiveLaps::retry_held() {
  while (!held_.empty()) {
    if (!spool(held_.front()) && !rescue(held_.front())) {
      held_.splice(held_.end(), held_, held_.begin());
      return;
    }
    spdlog::info("leaderboard: ghost {} is safe now", format_hex(held_.front().id));
    held_.pop_front();
  }
}

void LiveLaps::make_round() {
  retry_held();
  deliver_spool();
  if (const auto now = std::chrono::steady_clock::now(); now >= next_check_) {
    next_check_ = now + std::chrono::milliseconds(900);
    if (const Result<bool> checked = store_.transact(SqlAccess::write_rows, touch_tables)) {
      health_->confirm();
    } else {
      health_->report(checked.error());
    }
  }
}

// A round ends at the first failure, which is most likely the database's. In case it is the lap's,
// the next round tries the others first. Their order in a tie does not depend on this.
void LiveLaps::deliver_spool() {
  const auto deadline = std::chrono::steady_clock::now() + delivery_round;
  const std::size_t arrived = arrived_.exchange(0);
  std::vector<SpooledLap> laps = list_spool(spool_);
  std::ranges::stable_sort(laps, {}, [this](const SpooledLap& lap) {
    const auto failed = failures_.find(lap.file);
    return failed == failures_.end() ? 0 : failed->second;
  });
  std::size_t left = laps.size() + held_.size();
  count_waiting(left);
  arriving_ -= arrived;
  for (const SpooledLap& lap : laps) {
    if (const Status delivered = deliver(lap); !delivered) {
      // A lap that fails again and again says nothing of a database that passes its checks.
      const Error error = within("laps are waiting in the spool", delivered.error());
      if (failures_[lap.file]++ == 0) {
        health_->report(error);
      } else {
        health_->log(error);
      }
      return;
    }
    failures_.erase(lap.file);
    count_waiting(--left);
    if (std::chrono::steady_clock::now() > deadline) {
      return;
    }
  }
}

void LiveLaps::count_waiting(std::size_t laps) {
  waiting_ = laps;
  metrics_->laps_waiting.set(laps);
}

/// An error means that it is worth trying again.
Status LiveLaps::deliver(const SpooledLap& spooled) {
  CHICANE_TRY(store_.connect());
  std::error_code unreadable;
  if (std::filesystem::file_size(spooled.file, unreadable) > max_ghost_bytes) {
    return set_aside(spooled.file, unreadable ? fail("{}", unreadable.message())
                                              : fail("it has more than {} bytes", max_ghost_bytes));
  }
  Result<Bytes> file = read_file(spooled.file, max_ghost_bytes);
  CHICANE_TRY(file);
  const Result<ProvedLap> lap = prove(*std::move(file), spooled.entered_us, spooled.lock);
  if (!lap) {
    return set_aside(spooled.file, lap.error());
  }
  CHICANE_TRY(store(*lap));
  // A crash just here delivers the lap again, which changes nothing.
  return std::remove(spooled.file.c_str()) == 0 ? Status() : file_error(spooled.file, "remove");
}

Result<ProvedLap> LiveLaps::prove(Bytes file, Microseconds entered_us,
                                  const std::optional<std::string>& lock) {
  Result<ProvedLap> lap = prove_lap(std::move(file), entered_us);
  if (lap) {
    const std::shared_ptr<const HostedBoards> hosted = store_.hosted();
    lap->lock = hosted->room_behind(lock ? *lock : hosted->likely_lock(lap->board.key));
  } else {
    metrics_->laps_rejected.add();
  }
  return lap;
}

Status LiveLaps::store(const ProvedLap& lap) {
  const Result<LapReceipt> receipt = store_.transact(SqlAccess::write, add_live_lap, lap);
  if (receipt && receipt->objections.copy_of) {
    metrics_->laps_rejected.add();
    spdlog::warn("leaderboard: ghost {} by {} is left off its board, as a copy of ghost {}",
                 lap.ghost_id, printable(lap.driver.name), receipt->objections.copy_of->ghost_id);
    return {};
  }
  (receipt ? metrics_->laps_verified : metrics_->write_errors).add();
  return receipt ? Status() : receipt.error();
}

}  // namespace chicane
