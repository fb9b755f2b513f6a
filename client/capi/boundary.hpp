// What happens at every entry from C: the arguments are checked, the floating-point mode is set,
// and whatever goes wrong becomes a status and a message.
#pragma once

#include <cstdint>
#include <exception>
#include <initializer_list>
#include <string>
#include <string_view>

#include "client/capi/chicane.h"
#include "shared/base/result.hpp"
#include "shared/physics/math/float_environment.hpp"

namespace chicane {

/// Keeps the message for `chicane_error`, and returns the status.
chicane_status refuse(chicane_status status, const Error& error);
/// A failure is a bad argument.
chicane_status argument_status(const Status& checked);
chicane_status report_exception(const char* what) noexcept;

struct Required {
  template <class T>
  Required(std::string_view label, T* pointer) : name(label), is_null(pointer == nullptr) {}

  std::string_view name;
  bool is_null;
};

/// Runs `body`, unless a required pointer is null.
template <class Body>
chicane_status enter(std::initializer_list<Required> arguments, Body body) noexcept {
  const FloatEnvironment ieee;
  try {
    for (const Required& argument : arguments) {
      if (argument.is_null) {
        return refuse(CHICANE_BAD_ARGUMENT, fail("`{}` is NULL", argument.name));
      }
    }
    return body();
  } catch (const std::exception& exception) {
    return report_exception(exception.what());
  } catch (...) {
    return report_exception("an unknown exception");
  }
}

/// Before `enter`, so that no failure leaves a new handle unset.
template <class Handle>
void clear_handle(Handle** handle) noexcept {
  if (handle != nullptr) {
    *handle = nullptr;
  }
}

/// The error of the first that has one.
template <class... Results>
Status first_failure(const Results&... results) {
  Status status;
  ((status = status && !results ? Status(results.error()) : status), ...);
  return status;
}

/// For the calls that take an `api_version`. The first also applies CHICANE_SIMD.
Status prepare_api(std::uint32_t api_version);

/// The argument `name`, or its default.
Result<std::string> driver_name(const char* name);

inline std::string text_or(const char* text, std::string_view otherwise = {}) {
  return std::string(text == nullptr ? otherwise : text);
}

}  // namespace chicane
