// Version 3 of the API made observations and actions longer. A caller's arrays hold the structs of
// its own version, so every element is reached through here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "client/capi/chicane.h"

namespace chicane {

class ApiLayout {
 public:
  explicit ApiLayout(std::uint32_t api_version) : has_endurance_(api_version >= 3) {}

  /// Without it, an observation ends before `fuel`, and an action before `pit_stop`.
  bool has_endurance() const { return has_endurance_; }

  /// An element of the caller's array, which may be null. It has only its own version's fields.
  template <class Struct>
  Struct* row(Struct* array, std::size_t index) const {
    using Byte = std::conditional_t<std::is_const_v<Struct>, const std::byte, std::byte>;
    return array == nullptr
               ? nullptr
               : reinterpret_cast<Struct*>(reinterpret_cast<Byte*>(array) + index * size_of(array));
  }

  /// The fields that the caller's version lacks are 0.
  chicane_action read(const chicane_action* array, std::size_t index) const {
    if (has_endurance_) {
      return array[index];
    }
    chicane_action action{};
    std::memcpy(&action, row(array, index), size_of(array));
    return action;
  }

  void write(const chicane_observation& observation, chicane_observation* to) const {
    std::memcpy(to, &observation, size_of(to));
  }

  bool operator==(const ApiLayout&) const = default;

 private:
  std::size_t size_of(const chicane_observation* /*kind*/) const {
    return has_endurance_ ? sizeof(chicane_observation) : offsetof(chicane_observation, fuel);
  }
  std::size_t size_of(const chicane_action* /*kind*/) const {
    return has_endurance_ ? sizeof(chicane_action) : offsetof(chicane_action, pit_stop);
  }

  bool has_endurance_;
};

}  // namespace chicane
