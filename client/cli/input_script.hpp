// The scripted inputs of `chicane drive`.
#pragma once

#include <string>
#include <vector>

#include "shared/physics/world/frame.hpp"

namespace chicane {

/// A day.
inline constexpr double longest_drive_s = 86'400;

class InputScript {
 public:
  InputScript() = default;
  explicit InputScript(const std::string& path);

  /// That of the last row whose time has come. Before the first row, nothing is touched.
  Input at(Tick tick) const;

 private:
  struct Row {
    Tick tick;
    Input input;
  };

  std::vector<Row> rows_;
};

}  // namespace chicane
