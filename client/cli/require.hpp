// A command stops at its first error, which `run_program` catches and prints as one line.
#pragma once

#include <optional>
#include <stdexcept>

#include "shared/base/format.hpp"
#include "shared/base/result.hpp"

namespace chicane {

[[noreturn]] inline void give_up(const Error& error) {
  throw std::runtime_error(printable(error.message));  // `what()` would end at a NUL.
}

/// Gives up on an error, with `place` in front of it.
inline void require(const Status& status, std::optional<std::string_view> place = {}) {
  if (!status) {
    give_up(place ? within(*place, status.error()) : status.error());
  }
}

template <class T>
T require(Result<T> result, std::optional<std::string_view> place = {}) {
  require(result ? Status() : result.error(), place);
  return *std::move(result);
}

}  // namespace chicane
