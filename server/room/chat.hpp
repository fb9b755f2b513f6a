// A room's chat. Its lines travel apart from the reliable stream that carries the frames, with
// receipts of their own, so a line that is lost never holds up a frame.
#pragma once

#include <deque>
#include <set>

#include "server/base/rate_limit.hpp"
#include "server/room/membership.hpp"

namespace chicane {

inline constexpr Rate driver_chat_rate{.per_second = 1, .burst = 5};
/// Keys cost nothing to make, so the room has a limit too.
inline constexpr Rate room_chat_rate{.per_second = 10, .burst = 30};
/// A newcomer is sent this many, and a client that is further behind misses the oldest.
inline constexpr std::size_t kept_chat_lines = 50;

class RoomChat {
 public:
  /// For a member who takes chat.
  void add_reader(PeerId peer);
  void receive(PeerId peer, const message::ChatReceipt& receipt);

  /// Gives the line as it went out. If it did not, the speaker alone is told why.
  std::optional<ChatLine> say(PeerId peer, const Member& member, std::string_view text,
                              Instant now);
  /// From race control, which has no limit.
  Status announce(std::string_view text);
  /// From the server itself.
  void notify(std::string text) { publish({.speaker = Speaker::server, .text = std::move(text)}); }
  /// False if that changes nothing.
  bool set_muted(const PublicKey& key, bool muted);
  const std::set<PublicKey>& muted() const { return muted_; }

  /// The oldest first.
  const std::deque<ChatLine>& history() const { return history_; }

  /// Sends what is due, and forgets those who have left. Returns when to call it again.
  Instant update(const Membership& membership, Outbox& outbox, Instant now);

 private:
  struct Reader {
    std::deque<ChatLine> unacknowledged;
    std::uint32_t first = 0;
    /// It is sent an empty Chat until then.
    bool has_answered = false;
    Instant send_at{};

    void add(const ChatLine& line);
  };

  Status check_speaker(const Member& member, Instant now);
  void publish(const ChatLine& line);

  std::map<PeerId, Reader> readers_;
  std::deque<ChatLine> history_;
  std::set<PublicKey> muted_;
  std::map<PublicKey, RateLimit> rates_;
  RateLimit room_rate_{room_chat_rate};
};

}  // namespace chicane
