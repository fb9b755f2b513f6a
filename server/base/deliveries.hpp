// What a server holds that the shared database lacks. A server that is retired waits until that is
// nothing.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <fmt/format.h>

namespace chicane {

class Deliveries {
 public:
  /// From any thread, and without waiting.
  using Count = std::function<std::size_t()>;

  // Only while the server starts. `things` is a plural, such as `sessions`.
  /// It counts what is still on its way to the disk too.
  void add(std::string things, Count count) {
    waiting_.push_back({std::move(things), std::move(count)});
  }
  /// For what only a later start can deliver, so that waiting is of no use.
  void add_given_up(std::string things, Count count) {
    given_up_.push_back({std::move(things), std::move(count)});
  }

  // Such as `sessions: 2`, for each kind that has any.
  std::vector<std::string> waiting() const { return describe(waiting_); }
  std::vector<std::string> given_up() const { return describe(given_up_); }

 private:
  struct Source {
    std::string things;
    Count count;
  };

  static std::vector<std::string> describe(const std::vector<Source>& sources) {
    std::vector<std::string> kinds;
    for (const Source& source : sources) {
      if (const std::size_t count = source.count(); count > 0) {
        kinds.push_back(fmt::format("{}: {}", source.things, count));
      }
    }
    return kinds;
  }

  std::vector<Source> waiting_;
  std::vector<Source> given_up_;
};

}  // namespace chicane
