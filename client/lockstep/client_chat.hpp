// A client's side of a room's chat, for one connection. A Chat may be lost, doubled or overtaken;
// its lines come out once, and in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "shared/net/messages.hpp"

namespace chicane {

class ClientChat {
 public:
  /// A server of the first release would end the connection at a Say. It sends no Chat.
  bool is_open() const { return is_open_; }

  /// Returns the answer. Lines that the server no longer has are passed over.
  message::ChatReceipt receive(const message::Chat& chat) {
    is_open_ = true;
    std::uint32_t number = chat.first;
    for (const ChatLine& line : chat.lines) {
      if (number++ >= next_) {
        next_ = number;
        unread_.push_back(line);
      }
    }
    if (unread_.size() > max_unread_lines) {
      unread_.erase(unread_.begin(), unread_.end() - max_unread_lines);
    }
    return {next_};
  }

  /// Other people's text, the oldest first.
  std::vector<ChatLine> take_lines() { return std::exchange(unread_, {}); }

 private:
  static constexpr std::size_t max_unread_lines = 256;

  bool is_open_ = false;
  std::uint32_t next_ = 0;
  std::vector<ChatLine> unread_;
};

}  // namespace chicane
