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
  /// From any thread, and without waiting. It counts what is still on its way to the disk too.
  using CountWaiting = std::function<std::size_t()>;

  /// Only while the server starts. `things` is a plural, such as `sessions`.
  void add(std::string things, CountWaiting count) {
    sources_.push_back({std::move(things), std::move(count)});
  }

  /// Such as `sessions: 2`, for each kind that has any.
  std::vector<std::string> waiting() const {
    std::vector<std::string> kinds;
    for (const Source& source : sources_) {
      if (const std::size_t count = source.count(); count > 0) {
        kinds.push_back(fmt::format("{}: {}", source.things, count));
      }
    }
    return kinds;
  }

 private:
  struct Source {
    std::string things;
    CountWaiting count;
  };

  std::vector<Source> sources_;
};

}  // namespace chicane
