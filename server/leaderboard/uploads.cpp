#include "server/leaderboard/uploads.hpp"

#include <fmt/format.h>

#include "server/base/storage_budget.hpp"
#include "server/database/changes.hpp"
#include "server/database/queries.hpp"
#include "server/leaderboard/backlog.hpp"
#include "server/metrics/metrics.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/lap_text.hpp"
#include "shared/formats/replay/known_content.hpp"

namespace chicane {
namespace {

/// How long an upload waits for the laps on its track that it must be compared with.
constexpr std::chrono::seconds backlog_patience{10};

/// `Monza, GT, damage full, ABS allowed, TCS banned`.
std::string describe_board(const Board& board) {
  const BoardKey& key = board.key;
  return fmt::format(
      "{}, {}, {}", board.track_name, board.car_name,
      format_settings(
          {.damage = key.damage, .abs_allowed = key.abs_allowed, .tcs_allowed = key.tcs_allowed}));
}

std::string describe_copy(const CopiedLap& copied) {
  const std::string original =
      copied.entry
          ? fmt::format("the lap of {} by '{}', who has another key (ghost {})",
                        format_time(copied.entry->lap_us), copied.entry->name,
                        copied.entry->ghost_id)
          : (copied.removed ? fmt::format("a lap that an admin removed (ghost {})", copied.ghost_id)
                            : "another key's lap");
  return fmt::format(
      "it is a copy: from {:.1f} s to {:.1f} s, its inputs follow {}. Note that 'chicane lap' "
      "drives the same lap for everyone, unless it is given another --seed or --skill",
      to_seconds(copied.from_us), to_seconds(copied.to_us), original);
}

/// Or the board would seem to be one that is listed.
std::string namesake_remarks(const Scene& scene) {
  std::string remarks;
  for (const Recognition& content : recognise_content(scene)) {
    if (const std::optional<std::string> warning = namesake_warning(content)) {
      remarks += ". Note that " + *warning;
    }
  }
  return remarks;
}

UploadOutcome refusal_for(const Objections& objections, const ProvedLap& lap) {
  const std::string& name = lap.driver.name;
  std::vector<std::string> reasons;
  if (objections.copy_of) {
    reasons.push_back(describe_copy(*objections.copy_of));
  }
  if (objections.removed) {
    reasons.push_back(fmt::format("an admin removed this lap (ghost {})", lap.ghost_id));
  }
  if (objections.hidden) {
    reasons.emplace_back("this lap is stored already, for the members of a locked room");
  }
  if (objections.name_taken) {
    reasons.push_back(fmt::format(
        "the name '{}', or one that looks like it, belongs to another key; drive under another "
        "name, or with the key that first used it",
        name));
  }
  if (objections.too_many_names) {
    reasons.push_back(
        fmt::format("this key already has {} names; drive under one of them", max_names_of_key));
  }
  if (objections.too_slow) {
    reasons.push_back(fmt::format(
        "the board keeps a driver's {} best laps, and this is not among them", max_laps_kept));
  }
  if (objections.store_full) {
    reasons.emplace_back("the server's room for uploads is used up; tell its operator");
  }
  return UploadOutcome{UploadVerdict::conflicts, fmt::format("{}", fmt::join(reasons, ". Also, "))};
}

}  // namespace

Result<UploadOutcome> Uploads::enter(Store& store, const Upload& upload) {
  const Result<SealedGhost> ghost = open_sealed_ghost(upload.file);
  if (!ghost) {
    metrics_->laps_rejected.add();
    return UploadOutcome{UploadVerdict::malformed, ghost.error().message};
  }
  const Result<std::optional<FoundLap>> known =
      store.transact(SqlAccess::read, find_lap, format_hex(ghost->seal.digest), upload.uploader);
  CHICANE_TRY(known);
  if (*known) {
    return UploadOutcome{UploadVerdict::entered_before, {}, (*known)->entry};
  }
  Board board = board_of(ghost->replay.scene);
  board.key.revision = ghost->replay.versions.physics;
  const Result<UploadPlace> place = store.transact(SqlAccess::read, find_upload_place, board.key,
                                                   upload.uploader, store.hosted()->server_id);
  CHICANE_TRY(place);
  std::optional<UploadOutcome> refusal = screen(*ghost, upload, board, *place);
  Result<UploadOutcome> outcome = refusal ? *std::move(refusal) : admit(store, upload, place->lock);
  if (!outcome) {
    metrics_->write_errors.add();
  } else if (outcome->verdict != UploadVerdict::disk_full &&
             outcome->verdict != UploadVerdict::not_yet) {
    (outcome->entry ? metrics_->laps_verified : metrics_->laps_rejected).add();
  }
  return outcome;
}

std::optional<UploadOutcome> Uploads::screen(const SealedGhost& ghost, const Upload& upload,
                                             const Board& board, const UploadPlace& place) {
  const std::shared_ptr<const Bans> bans = bans_.get();
  if (bans->keys.contains(ghost.replay.entrants.front().key) ||
      bans->origins.contains(origin_of(upload.from))) {
    return UploadOutcome{UploadVerdict::forbidden,
                         "its driver, or this address, is banned from the server"};
  }
  if (!place.is_hosted) {
    // A stranger is not told whether a locked room has it.
    return UploadOutcome{
        UploadVerdict::invalid,
        fmt::format(
            "this server does not host its board{}: {} (track {:.8}, car {:.8}); "
            "'chicane leaderboard' lists those that it does{}",
            place.has_locked_rooms ? ", unless in a locked room that needs its password" : "",
            describe_board(board), board.key.track_id, board.key.car_id,
            namesake_remarks(ghost.replay.scene))};
  }
  if (!place.is_allowed) {
    return UploadOutcome{UploadVerdict::forbidden,
                         "only a locked room hosts its board, so it needs that room's password"};
  }
  if (const Status room = disk_ != nullptr ? disk_->check_disk() : Status(); !room) {
    return UploadOutcome{UploadVerdict::disk_full, room.error().message};
  }
  if (!ghost.seal.signed_by_driver) {
    return UploadOutcome{UploadVerdict::forbidden,
                         "it lacks its driver's signature, which 'chicane upload' adds if it has "
                         "that driver's key"};
  }
  const double duration_s = to_seconds(time_at(ghost.replay.ticks));
  if (duration_s > limits_.max_duration_s) {
    return UploadOutcome{UploadVerdict::too_long,
                         fmt::format("it lasts {:.1f} s; expected at most {} s", duration_s,
                                     limits_.max_duration_s)};
  }
  if (const auto now = std::chrono::steady_clock::now(); now >= day_ends_) {
    bytes_today_.clear();
    day_ends_ = now + std::chrono::days(1);
  }
  const auto used = bytes_today_.find(origin_of(upload.from));
  if ((used == bytes_today_.end() ? 0 : used->second) + std::ssize(upload.file) >
      limits_.bytes_per_day) {
    return UploadOutcome{
        UploadVerdict::over_quota,
        fmt::format("an address may upload {} bytes a day; try tomorrow", limits_.bytes_per_day)};
  }
  return std::nullopt;
}

Result<UploadOutcome> Uploads::admit(Store& store, const Upload& upload,
                                     const std::optional<LockedRoom>& lock) {
  Result<ProvedLap> lap = prove_lap(upload.file, wall_time_us());
  if (!lap) {
    return UploadOutcome{UploadVerdict::invalid, lap.error().message};
  }
  lap->lock = lock;
  const Result<bool> comparable = examine_backlog(store, backlog_patience, lap->board.key.track_id);
  CHICANE_TRY(comparable);
  if (!*comparable) {
    return UploadOutcome{UploadVerdict::not_yet,
                         "after an upgrade, the server is still examining this track's laps"};
  }
  const Result<LapReceipt> receipt = store.transact(SqlAccess::write, add_uploaded_lap, *lap,
                                                    upload.uploader, limits_.max_stored_bytes);
  CHICANE_TRY(receipt);
  if (!receipt->entry) {
    return refusal_for(receipt->objections, *lap);
  }
  bytes_today_[origin_of(upload.from)] += std::ssize(upload.file);
  return UploadOutcome{
      receipt->is_new ? UploadVerdict::entered : UploadVerdict::entered_before, {}, receipt->entry};
}

}  // namespace chicane
