#include "server/league/league_mirror.hpp"

#include "shared/text/text.hpp"

namespace chicane {
namespace {

std::uint64_t length_in(const std::map<std::string, std::uint64_t>& lengths,
                        const std::string& room) {
  const auto found = lengths.find(room);
  return found == lengths.end() ? 0 : found->second;
}

std::vector<std::string> change_ids_in(const StoredInbox& inbox) {
  std::vector<std::string> ids;
  std::ranges::transform(inbox.undelivered, std::back_inserter(ids), &InboxChange::id);
  return ids;
}

}  // namespace

LeagueMirror::LeagueMirror(League& league, Inbox& inbox, const RoomRegistry& rooms,
                           std::string server_key)
    : league_(&league), inbox_(&inbox), rooms_(&rooms), server_key_(std::move(server_key)) {}

// The locks come first, so that no ledger is ever seen without them.
Result<LeagueChanges> LeagueMirror::pull(Transaction& sql) {
  Result<LeagueChanges> changes = league_changes_since(sql, revision_);
  CHICANE_TRY(changes);
  take_locks(*changes);
  Lengths lengths = changes->is_whole ? Lengths() : *lengths_.get();
  for (const auto& [room, end] : changes->ledgers) {
    CHICANE_TRY(within("the ledger of " + excerpt(room), pull_ledger(sql, room, end)));
    lengths[room] = end.length;
  }
  lengths_.set(std::move(lengths));
  if (changes->has_inbox) {
    CHICANE_TRY(pull_inbox(sql));
  }
  revision_ = changes->revision;
  return changes;
}

void LeagueMirror::take_locks(const LeagueChanges& changes) {
  if (changes.is_whole) {
    locks_.clear();
  }
  if (changes.locks.empty()) {
    return;
  }
  LeagueSharing sharing = *league_->view()->sharing;
  for (const LockedRoom& lock : changes.locks) {
    locks_.insert(lock);
    sharing.locks[lock.room].insert(lock.server);
  }
  league_->set_sharing(std::move(sharing));
}

Status LeagueMirror::pull_ledger(Transaction& sql, const std::string& room, const LedgerEnd& end) {
  const StoredLedger own = ledger_of(league_->view()->ledgers, room);
  if (own.ledger.head() == end.head) {
    return {};
  }
  // In a hash chain, one entry in common proves all those before it.
  const std::uint64_t shorter = std::min(own.ledger.length(), end.length);
  std::uint64_t skipped = shorter > 0 ? shorter - 1 : 0;
  auto lines = read_ledger_entries(sql, room, skipped, end.length);
  if (lines && skipped > 0 && lines->front() != *own.lines[skipped]) {
    skipped = 0;
    lines = read_ledger_entries(sql, room, skipped, end.length);
  }
  CHICANE_TRY(lines);
  return league_->merge(room, skipped, *lines);
}

// The contents come last, since they are missing if any statement before has failed.
Status LeagueMirror::pull_inbox(Transaction& sql) {
  std::vector<std::string> delivered = change_ids_in(*inbox_->stored());
  std::erase_if(delivered, [&](const std::string& id) { return !has_inbox_receipt(sql, id); });
  const Result<std::string> text = read_inbox_row(sql);
  CHICANE_TRY(text);
  Result<InboxContents> contents = parse_inbox(*text);
  CHICANE_TRY(contents);
  return inbox_->merge(*std::move(contents), delivered);
}

/// This server's own, and those that came with a ledger from another database.
std::vector<LockedRoom> LeagueMirror::undelivered_locks() const {
  std::vector<LockedRoom> locks;
  for (const auto list = rooms_->get(); const RoomLock& lock : list->locks) {
    locks.push_back({server_key_, lock.room});
  }
  const std::shared_ptr<const LeagueView> view = league_->view();
  for (const auto& [room, stored] : view->ledgers) {
    if (const auto known = view->sharing->locks.find(room); known != view->sharing->locks.end()) {
      for (const std::string& server : known->second) {
        locks.push_back({server, room});
      }
    }
  }
  std::erase_if(locks, [&](const LockedRoom& lock) { return locks_.contains(lock); });
  return locks;
}

std::size_t LeagueMirror::undelivered_entries() const {
  const std::shared_ptr<const Lengths> lengths = lengths_.get();
  std::size_t count = 0;
  for (const auto view = league_->view(); const auto& [room, stored] : view->ledgers) {
    count += stored->lines.size() - std::min(stored->lines.size(), length_in(*lengths, room));
  }
  return count;
}

bool LeagueMirror::has_things_to_push() const {
  return undelivered_entries() > 0 || !inbox_->stored()->undelivered.empty() ||
         !undelivered_locks().empty();
}

// The locks are read after the ledgers, so they cover every entry.
LeagueMirror::Pushed LeagueMirror::push(Transaction& sql) {
  Pushed pushed{league_->view(), inbox_->stored()};
  for (const LockedRoom& lock : undelivered_locks()) {
    add_ledger_lock(sql, lock);
  }
  for (const auto& [room, stored] : pushed.league->ledgers) {
    if (const std::uint64_t known = length_in(*lengths_.get(), room);
        known < stored->lines.size()) {
      add_ledger_entries(sql, room, std::span(stored->lines).subspan(known),
                         {stored->ledger.length(), stored->ledger.head()});
    }
  }
  if (!pushed.inbox->undelivered.empty()) {
    write_inbox_row(sql, inbox_text(pushed.inbox->contents), change_ids_in(*pushed.inbox));
  }
  return pushed;
}

Status LeagueMirror::confirm(const Pushed& pushed) {
  Lengths lengths;
  for (const auto& [room, stored] : pushed.league->ledgers) {
    lengths[room] = stored->ledger.length();
  }
  lengths_.set(std::move(lengths));
  return pushed.inbox->undelivered.empty()
             ? Status()
             : inbox_->merge(pushed.inbox->contents, change_ids_in(*pushed.inbox));
}

}  // namespace chicane
