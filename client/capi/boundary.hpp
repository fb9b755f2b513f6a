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

/// Carries a status out to `enter`.
struct RefusedCall : std::exception {
  explicit RefusedCall(chicane_status why) : status(why) {}
  chicane_status status;
};

/// Ends the call with this status, and keeps the message for `chicane_error`.
[[noreturn]] void refuse(const Error& error, chicane_status status = CHICANE_BAD_ARGUMENT);

/// Refuses the call on an error.
void require(const Status& checked, chicane_status status = CHICANE_BAD_ARGUMENT);

template <class T>
T require(Result<T> result, chicane_status status = CHICANE_BAD_ARGUMENT) {
  require(result ? Status() : result.error(), status);
  return *std::move(result);
}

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
        refuse(fail("`{}` is NULL", argument.name));
      }
    }
    body();
    return CHICANE_OK;
  } catch (const RefusedCall& refusal) {
    return refusal.status;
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

/// For the calls that take an `api_version`. The first also applies CHICANE_SIMD.
void prepare_api(std::uint32_t api_version);

/// The argument `name`, or its default.
std::string driver_name(const char* name);

inline std::string text_or(const char* text, std::string_view otherwise = {}) {
  return std::string(text == nullptr ? otherwise : text);
}

}  // namespace chicane
