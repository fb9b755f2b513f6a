#include "server/access/shared_bans.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "shared/base/format.hpp"
#include "shared/base/utc.hpp"

namespace chicane {
namespace {

BanFileLines lines_by_target(const BanFile& file) {
  BanFileLines lines;
  for (const BanLine& line : file.lines()) {
    if (!line.target.empty()) {
      lines[line.target].push_back(printable(line.comment));
    }
  }
  return lines;
}

void warn_of_lifted(const std::string& target) {
  spdlog::warn("the ban on {} has been lifted; 'chicane admin ban' bans it again", target);
}

void log_if_unsaved(const Status& saved) {
  if (!saved) {
    spdlog::error("{}", printable(saved.error().message));
  }
}

}  // namespace

SharedBans::SharedBans(std::filesystem::path data, BanRecord record, Enforce enforce)
    : data_(std::move(data)),
      enforce_(std::move(enforce)),
      record_(std::move(record)),
      saved_(record_) {
  publish();
}

std::vector<BanLine> SharedBans::list() const {
  const std::lock_guard lock(mutex_);
  return in_force();
}

void SharedBans::follow(const BanFile& file, MissingLine missing_line) {
  BanFileLines lines = lines_by_target(file);
  const std::lock_guard lock(mutex_);
  if (missing_line == MissingLine::means_nothing) {
    lines.insert(record_.lines.begin(), record_.lines.end());
  }
  const std::int64_t now_us = has_followed_ ? time_since_1970().count() : 0;
  const auto is_banned = [this](const std::string& target) {
    const auto known = record_.known.find(target);
    return known != record_.known.end() && !known->second.change.is_lifted;
  };
  for (const auto& [target, comments] : record_.lines) {
    if (!lines.contains(target) && is_banned(target)) {
      note({.target = target, .is_lifted = true}, now_us);
    }
  }
  for (const auto& [target, comments] : lines) {
    const auto before = record_.lines.find(target);
    if (before == record_.lines.end() || before->second.size() < comments.size()) {
      follow_addition(target, comments.back());
    } else if (before->second.back() != comments.back() && is_banned(target)) {
      note({target, comments.back()}, 0);
    }
  }
  record_.lines = lines;
  has_followed_ = true;
  log_if_unsaved(settle());
}

void SharedBans::follow_addition(const std::string& target, const std::string& comment) {
  if (has_followed_) {
    note({target, comment}, time_since_1970().count());
  } else if (record_.known.try_emplace(target, KnownBan{{target, comment}})
                 .first->second.change.is_lifted) {
    warn_of_lifted(target);
  }
}

Status SharedBans::change(std::span<const BanChange> changes, const BanFile* file) {
  const std::lock_guard lock(mutex_);
  for (const BanChange& one : changes) {
    note({one.target, printable(one.comment), one.is_lifted}, time_since_1970().count());
  }
  if (file != nullptr) {
    record_.lines = lines_by_target(*file);
  }
  return settle();
}

std::vector<BanChange> SharedBans::undelivered() const {
  const std::lock_guard lock(mutex_);
  std::vector<BanChange> changes;
  for (const auto& [target, ban] : record_.known) {
    if (!ban.is_delivered) {
      changes.push_back(ban.change);
    }
  }
  return changes;
}

void SharedBans::learn(std::span<const BanChange> stored, bool is_all) {
  const std::lock_guard lock(mutex_);
  for (auto& [target, ban] : record_.known) {
    ban.is_delivered = ban.is_delivered && !is_all;
  }
  for (const BanChange& change : stored) {
    KnownBan& ban = record_.known.try_emplace(change.target, KnownBan{change}).first->second;
    const bool is_latest = change.changed_us >= ban.change.changed_us;
    if (change.is_lifted && ban.change.changed_us == 0 && !ban.is_delivered) {
      warn_of_lifted(change.target);
    }
    ban = {is_latest ? change : ban.change, is_latest};
  }
  log_if_unsaved(settle());
}

/// It comes after the change that it replaces, even if another server's clock is ahead.
void SharedBans::note(BanChange change, std::int64_t now_us) {
  KnownBan& ban = record_.known[change.target];
  change.changed_us = std::max(now_us, ban.change.changed_us + 1);
  ban = {std::move(change)};
}

std::vector<BanLine> SharedBans::in_force() const {
  std::multimap<std::int64_t, BanLine> by_age;
  for (const auto& [target, ban] : record_.known) {
    if (!ban.change.is_lifted) {
      by_age.emplace(ban.change.changed_us, BanLine{target, ban.change.comment});
    }
  }
  std::vector<BanLine> lines;
  lines.reserve(by_age.size());
  for (auto& [changed_us, line] : by_age) {
    lines.push_back(std::move(line));
  }
  return lines;
}

void SharedBans::publish() {
  undelivered_count_ = std::ranges::count_if(
      record_.known, [](const auto& known) { return !known.second.is_delivered; });
  enforce_(bans_in(in_force()));
}

Status SharedBans::settle() {
  Status saved = record_ == saved_ ? Status() : save_ban_record(data_, record_);
  if (saved) {
    saved_ = record_;
  }
  publish();
  return saved;
}

}  // namespace chicane
