// A table of a car file, as the car's fields see it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "shared/physics/vehicle/car_fields.hpp"
#include "shared/text/toml_table.hpp"

namespace chicane {

/// An axle's tyre is two tables of the file: its own, and under that the [tyre] of both axles.
/// This makes them one, key by key.
class CarTable {
 public:
  /// `path` is dotted, as in "front.tyre.heat".
  CarTable(const TomlTable& top, std::string_view path);

  bool has(std::string_view key) const;

  /// The table that gives the key, or where it belongs if none does.
  const TomlTable& holder_of(std::string_view key) const;

  void read(const Field& field, float& value) const;
  void read(const Field& field, std::vector<float>& values) const;

 private:
  void descend(std::string_view name);

  TomlTable own_;
  std::optional<TomlTable> shared_;
  bool only_shared_is_written_ = false;
};

}  // namespace chicane
