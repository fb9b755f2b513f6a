#include "server/leaderboard/uploads.hpp"

#include <fmt/format.h>

#include "server/api/leaderboard_routes.hpp"
#include "server/base/storage_budget.hpp"
#include "server/database/changes.hpp"
#include "server/database/queries.hpp"
#include "server/leaderboard/backlog.hpp"
#include "server/leaderboard/database_worker.hpp"
#include "server/metrics/metrics.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/lap_text.hpp"
#include "shared/formats/replay/known_content.hpp"

namespace chicane {
namespace {

/// How long an upload waits for the laps on its track that it must be compared with.
constexpr std::chrono::seconds backlog_patience{10};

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

HttpResponse refusal_for(const Objections& objections, const ProvedLap& lap) {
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
  return error_response(409, fmt::format("{}", fmt::join(reasons, ". Also, ")));
}

}  // namespace

Result<HttpResponse> Uploads::post(Store& store, const HttpRequest& request,
                                   const Viewer& uploader) {
  const Result<SealedGhost> ghost = open_sealed_ghost(request.body);
  if (!ghost) {
    metrics_->laps_rejected.add();
    return error_response(400, ghost.error().message);
  }
  const Result<std::optional<FoundLap>> known =
      store.transact(SqlAccess::read, find_lap, format_hex(ghost->seal.digest), uploader);
  if (!known) {
    return known.error();
  }
  if (*known) {
    return json_response(entry_json((*known)->entry));
  }
  std::optional<HttpResponse> refusal = screen(*ghost, request, uploader);
  Result<HttpResponse> response = refusal ? *std::move(refusal) : admit(store, request, uploader);
  if (!response) {
    metrics_->write_errors.add();
  } else if (response->status < 500) {
    (response->status / 100 == 2 ? metrics_->laps_verified : metrics_->laps_rejected).add();
  }
  return response;
}

void Uploads::set_bans(Bans bans) {
  const std::lock_guard lock(bans_mutex_);
  bans_ = std::move(bans);
}

bool Uploads::is_banned(const PublicKey& key, const Address& address) {
  const std::lock_guard lock(bans_mutex_);
  return bans_.keys.contains(key) || bans_.origins.contains(origin_of(address));
}

std::optional<HttpResponse> Uploads::screen(const SealedGhost& ghost, const HttpRequest& request,
                                            const Viewer& uploader) {
  if (is_banned(ghost.replay.entrants.front().key, request.address)) {
    return error_response(403, "its driver, or this address, is banned from the server");
  }
  Board board = board_of(ghost.replay.scene);
  board.key.revision = ghost.replay.versions.physics;
  if (!hosted_->is_offered(board.key, uploader)) {
    // A stranger is not told whether a locked room has it.
    return error_response(
        422, fmt::format(
                 "this server does not host its board{}: {} (track {:.8}, car {:.8}); "
                 "'chicane leaderboard' lists those that it does{}",
                 hosted_->locks.empty() ? "" : ", unless in a locked room that needs its password",
                 describe_board(board), board.key.track_id, board.key.car_id,
                 namesake_remarks(ghost.replay.scene)));
  }
  if (!hosted_->lock_for_upload(board.key, uploader)) {
    return error_response(403,
                          "only a locked room hosts its board, so it needs that room's password");
  }
  if (const Status room = disk_ != nullptr ? disk_->check_disk() : Status(); !room) {
    return error_response(507, room.error().message);
  }
  if (!ghost.seal.signed_by_driver) {
    return error_response(403,
                          "it lacks its driver's signature, which 'chicane upload' adds if it has "
                          "that driver's key");
  }
  const double duration_s = to_seconds(time_at(ghost.replay.ticks));
  if (duration_s > limits_.max_duration_s) {
    return error_response(413, fmt::format("it lasts {:.1f} s; expected at most {} s", duration_s,
                                           limits_.max_duration_s));
  }
  if (const auto now = std::chrono::steady_clock::now(); now >= day_ends_) {
    bytes_today_.clear();
    day_ends_ = now + std::chrono::days(1);
  }
  const auto used = bytes_today_.find(origin_of(request.address));
  if ((used == bytes_today_.end() ? 0 : used->second) + std::ssize(request.body) >
      limits_.bytes_per_day) {
    return error_response(429, fmt::format("an address may upload {} bytes a day; try tomorrow",
                                           limits_.bytes_per_day));
  }
  return std::nullopt;
}

Result<HttpResponse> Uploads::admit(Store& store, const HttpRequest& request,
                                    const Viewer& uploader) {
  Result<ProvedLap> lap = prove_lap(request.body, wall_time_us());
  if (!lap) {
    return error_response(422, lap.error().message);
  }
  lap->lock = hosted_->room_behind(*hosted_->lock_for_upload(lap->board.key, uploader));
  const Result<bool> comparable = examine_backlog(store, backlog_patience, lap->board.key.track_id);
  if (!comparable) {
    return comparable.error();
  }
  if (!*comparable) {
    return come_back_later(503,
                           "after an upgrade, the server is still examining this track's laps");
  }
  const Result<LapReceipt> receipt =
      store.transact(SqlAccess::write, add_uploaded_lap, *lap, uploader, limits_.max_stored_bytes);
  if (!receipt) {
    return receipt.error();
  }
  if (!receipt->entry) {
    return refusal_for(receipt->objections, *lap);
  }
  bytes_today_[origin_of(request.address)] += std::ssize(request.body);
  return json_response(entry_json(*receipt->entry), receipt->is_new ? 201 : 200);
}

}  // namespace chicane
