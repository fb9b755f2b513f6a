#include "server/room/chat.hpp"

#include "shared/base/format.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::chrono::milliseconds chat_repeat_interval{500};

/// One line of well-formed text.
Result<std::string> chat_text(std::string_view given) {
  std::string text = printable(trimmed(given));
  if (text.empty() || text.size() > max_chat_bytes) {
    return fail("the message has {} bytes; expected 1 to {}", text.size(), max_chat_bytes);
  }
  return text;
}

}  // namespace

void RoomChat::Reader::add(const ChatLine& line) {
  if (unacknowledged.size() == kept_chat_lines) {
    unacknowledged.pop_front();
    ++first;
  }
  unacknowledged.push_back(line);
}

void RoomChat::add_reader(PeerId peer) {
  readers_[peer] = {.unacknowledged = history_};
}

void RoomChat::receive(PeerId peer, const message::ChatReceipt& receipt) {
  const auto found = readers_.find(peer);
  if (found == readers_.end()) {
    return;
  }
  Reader& reader = found->second;
  if (!std::exchange(reader.has_answered, true)) {
    reader.send_at = {};
  }
  while (!reader.unacknowledged.empty() && reader.first < receipt.next) {
    reader.unacknowledged.pop_front();
    ++reader.first;
    reader.send_at = {};
  }
}

Status RoomChat::check_speaker(const Member& member, Instant now) {
  // A spectator may take a new key for each visit, so no mute would hold it.
  if (member.spectator) {
    return fail("only drivers can write in the chat");
  }
  if (muted_.contains(member.driver.key)) {
    return fail("race control has muted you");
  }
  std::erase_if(rates_, [&](const auto& entry) { return entry.second.is_full(now); });
  RateLimit& own = rates_.try_emplace(member.driver.key, driver_chat_rate).first->second;
  if (!own.allows(now) || !room_rate_.take(now)) {
    return fail("too many messages; wait a moment");
  }
  own.take(now);
  return {};
}

std::optional<ChatLine> RoomChat::say(PeerId peer, const Member& member, std::string_view text,
                                      Instant now) {
  const Status allowed = check_speaker(member, now);
  const Result<std::string> checked = allowed ? chat_text(text) : allowed.error();
  if (checked) {
    publish({Speaker::driver, member.driver.name, *checked});
    return history_.back();
  }
  const ChatLine refusal{.speaker = Speaker::server,
                         .text = "Not sent: " + checked.error().message};
  if (const auto found = readers_.find(peer); found != readers_.end()) {
    Reader& reader = found->second;
    if (reader.unacknowledged.empty() || reader.unacknowledged.back() != refusal) {
      reader.add(refusal);
    }
  }
  return std::nullopt;
}

Status RoomChat::announce(std::string_view text) {
  const Result<std::string> checked = chat_text(text);
  CHICANE_TRY(checked);
  publish({.speaker = Speaker::race_control, .text = *checked});
  return {};
}

bool RoomChat::set_muted(const PublicKey& key, bool muted) {
  return muted ? muted_.insert(key).second : muted_.erase(key) > 0;
}

void RoomChat::publish(const ChatLine& line) {
  if (history_.size() == kept_chat_lines) {
    history_.pop_front();
  }
  history_.push_back(line);
  for (auto& [peer, reader] : readers_) {
    reader.add(line);
  }
}

Instant RoomChat::update(const Membership& membership, Outbox& outbox, Instant now) {
  std::erase_if(readers_,
                [&](const auto& entry) { return !membership.members.contains(entry.first); });
  Instant wake = never;
  for (auto& [peer, reader] : readers_) {
    const std::deque<ChatLine>& lines = reader.unacknowledged;
    if (lines.empty() && reader.has_answered) {
      continue;
    }
    if (now >= reader.send_at) {
      const auto count = std::min<std::ptrdiff_t>(std::ssize(lines), max_chat_lines_per_message);
      outbox.send_unreliably(peer,
                             message::Chat{reader.first, {lines.begin(), lines.begin() + count}});
      reader.send_at = now + chat_repeat_interval;
    }
    wake = std::min(wake, reader.send_at);
  }
  return wake;
}

}  // namespace chicane
