// The server's stdout. Any thread may give it text, and only `run` waits for the reader.
//
// People also get live standings. On a terminal those are drawn over themselves, below the cursor;
// anywhere else they are added now and then.
#pragma once

#include <atomic>
#include <string>

#include "server/registry/room_registry.hpp"
#include "server/runtime/mailbox.hpp"

namespace chicane {

class Console {
 public:
  /// Whole lines, which are printable.
  void print(std::string text);

  /// Prints until `close`. With `live`, it shows those rooms' standings meanwhile.
  void run(const RoomRegistry* live);
  void close();

  // These two are for the thread of `run`, before or after it.
  void drain() { write(texts_.take()); }
  void show_live(const RoomRegistry& rooms);

 private:
  void put(std::string_view text);
  void write(const std::vector<std::string>& texts);

  Mailbox<std::string> texts_;
  std::atomic<std::size_t> waiting_bytes_ = 0;
  std::atomic<bool> closed_ = false;
  std::atomic<Instant> give_up_at_ = never;
  bool has_drawn_ = false;
};

}  // namespace chicane
