#include "server/archive/sharing/session_spool.hpp"

#include <spdlog/spdlog.h>

#include "server/archive/sharing/fingerprint.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// For a database that hangs, or is very slow.
constexpr std::chrono::seconds max_wait_for_delivery{2};
/// A restart of the database must not cost a session that an operator's limit has no room for.
constexpr std::chrono::seconds limit_grace{30};

constexpr std::string_view folder_id_heading = "chicane-folder-1 ";
constexpr std::size_t max_folder_id_file_bytes = 256;

}  // namespace

void SessionSpool::hold_for_delivery(std::string id, std::shared_ptr<void> held) {
  held_.push_back({std::move(id), Clock::now() + max_wait_for_delivery, std::move(held)});
  tend();
}

void SessionSpool::tend() {
  const Clock::time_point now = Clock::now();
  const auto is_due = [&](const Held& held) {
    const StoredSession* session = find(held.id);
    return session == nullptr || !session->awaits_delivery() || now >= held.deadline ||
           state_ == DeliveryState::database_away;
  };
  while (!held_.empty() && is_due(held_.front())) {
    held_.pop_front();
  }
  if (state_ == DeliveryState::working) {
    last_working_ = now;
  }
  files_->wait_for_deliveries(now < last_working_ + limit_grace);
  waiting_ = files_->index().undelivered().size() + files_->unfiled_sessions();
}

void SessionSpool::set_state(DeliveryState state) {
  state_ = state;
  tend();
}

std::vector<std::string> SessionSpool::undelivered(std::size_t most,
                                                   const std::set<std::string>& skipped) const {
  std::vector<std::string> ids;
  const auto add = [&](const std::string& id) {
    const StoredSession* session = find(id);
    if (session != nullptr && session->awaits_delivery() && !skipped.contains(id) &&
        std::ranges::count(ids, id) == 0) {
      ids.push_back(id);
    }
  };
  for (auto next = held_.begin(); next != held_.end() && ids.size() < most; ++next) {
    add(next->id);
  }
  const auto& oldest_first = files_->index().undelivered();
  for (auto next = oldest_first.begin(); next != oldest_first.end() && ids.size() < most; ++next) {
    add(next->second);
  }
  return ids;
}

std::vector<std::string> SessionSpool::delivered() const {
  std::vector<std::string> ids;
  for (const auto& [order, session] : files_->index().sessions()) {
    if (session.is_delivered) {
      ids.push_back(session.id);
    }
  }
  return ids;
}

const StoredSession* SessionSpool::find(const std::string& id) const {
  const StoredSession* session = files_->index().find(id);
  return session != nullptr && !session->open ? session : nullptr;
}

void SessionSpool::mark_delivered(const std::string& id, const std::string& shared_id) {
  if (id != shared_id) {
    renamed_.insert(id);
  }
  files_->index().set_delivered(id, true);
  tend();
}

Result<std::string> SessionSpool::fingerprint(const std::string& id) const {
  const StoredSession* session = find(id);
  return session != nullptr ? fingerprint_of(paths(), *session) : no_stored_session(id);
}

Result<std::optional<SessionParcel>> SessionSpool::pack(const std::string& id) {
  // This measures it afresh, since its files may have been deleted by hand.
  files_->index().set_delivered(id, false);
  tend();
  const StoredSession* session = find(id);
  if (session == nullptr || !session->awaits_delivery()) {
    return std::optional<SessionParcel>();
  }
  Result<SessionParcel> parcel = pack_session(paths(), *session);
  CHICANE_TRY(parcel);
  return std::optional(*std::move(parcel));
}

Status SessionSpool::drop(const std::string& id) {
  Status removed = has(id) ? files_->remove(id) : Status();
  tend();
  return removed;
}

void SessionSpool::drop_copy_of(const std::string& shared_id) {
  const StoredSession* session = find(shared_id);
  if (session != nullptr &&
      (has_tag(shared_id) || (session->is_delivered && !renamed_.contains(shared_id)))) {
    // The courier comes to it too, and logs a failure.
    std::ignore = drop(shared_id);
  }
}

const std::string& SessionSpool::folder_id() {
  if (!folder_id_.empty()) {
    return folder_id_;
  }
  const Result<Bytes> stored = read_file(paths().folder_id(), max_folder_id_file_bytes);
  std::string text = stored ? std::string(stored->begin(), stored->end()) : "";
  if (!text.starts_with(folder_id_heading)) {
    text = fmt::format("{}{}\n", folder_id_heading, short_digest(random_secret()));
    // A disk that is full must still be emptied. Only a weekend that spans a restart suffers.
    const Status written =
        write_in_folder(paths().folder_id(), bytes_of(text), Durability::flushed);
    if (!written) {
      spdlog::warn("{}", printable(written.error().message));
    }
  }
  folder_id_ = printable(trimmed(std::string_view(text).substr(folder_id_heading.size())));
  return folder_id_;
}

}  // namespace chicane
