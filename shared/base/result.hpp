// The one error type. Errors are returned, because the core also builds without exceptions.
// Only the commands and the C API, which catch everything at their edge, turn one into a throw.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "shared/base/assert.hpp"

namespace chicane {

/// One line for a person: the place, the cause, and what was expected.
struct Error {
  std::string message;
};

template <class... Args>
[[nodiscard]] Error fail(fmt::format_string<Args...> format, Args&&... args) {
  return Error{fmt::format(format, std::forward<Args>(args)...)};
}

/// Puts the place, such as a file's name, in front of an error.
[[nodiscard]] inline Error within(std::string_view place, const Error& error) {
  return fail("{}: {}", place, error.message);
}

/// A value, or the reason why there is none.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T&& operator*() && { return *std::move(value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }

  const Error& error() const {
    CHICANE_ASSERT(!value_);
    return error_;
  }

 private:
  std::optional<T> value_;
  Error error_;
};

/// Success, written `return {};`, or an error.
class [[nodiscard]] Status {
 public:
  Status() = default;
  Status(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_.has_value(); }
  const Error& error() const { return *error_; }

 private:
  std::optional<Error> error_;
};

/// The same outcome, with the place in front of its error if it has one.
template <class Outcome>
Outcome within(std::string_view place, Outcome outcome) {
  return outcome ? std::move(outcome) : Outcome(within(place, outcome.error()));
}

}  // namespace chicane

/// Returns the error of a `Status` or a `Result` to the caller, if it has one.
#define CHICANE_TRY(...)                             \
  do {                                               \
    if (const auto& tried = (__VA_ARGS__); !tried) { \
      return tried.error();                          \
    }                                                \
  } while (false)
