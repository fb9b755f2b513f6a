// The shared database, as the league and the inbox see it. Each of them works on the data folder,
// and calls this without holding its own lock.
#pragma once

#include <functional>
#include <type_traits>

#include "shared/base/result.hpp"

namespace chicane {

class Upstream {
 public:
  virtual ~Upstream() = default;

  /// Runs `change` once. While the database is up, the folder first catches up, no other server
  /// writes meanwhile, and the change is delivered on return. Otherwise it is delivered later.
  virtual void exchange(const std::function<void()>& change) = 0;
  /// Fetches what is new, if the database is up.
  virtual void catch_up() = 0;
};

/// Gives what `change` gives. `upstream` is null on a server that shares nothing.
template <class Change>
auto in_step_with(Upstream* upstream, Change change) {
  if (upstream == nullptr) {
    return change();
  }
  if constexpr (std::is_void_v<decltype(change())>) {
    upstream->exchange(change);
  } else {
    decltype(change()) outcome = Error{};
    upstream->exchange([&] { outcome = change(); });
    return outcome;
  }
}

}  // namespace chicane
