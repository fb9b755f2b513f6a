// The telemetry CSV file of `drive` and `replay`. docs/drive.md lists its columns.
#pragma once

#include <cstdint>
#include <fstream>
#include <string>

#include "shared/base/result.hpp"
#include "shared/physics/world/world.hpp"

namespace chicane {

/// Writes as it goes, so a long run needs no more memory than a short one.
class TelemetryWriter {
 public:
  /// Makes the file, and writes the header. With an empty path, nothing is ever written.
  explicit TelemetryWriter(std::string path);

  /// Adds a row for the car in the seat. Call it after the step that took `input`.
  void write(const World& world, std::uint32_t seat, const Input& input);

  /// Reports any write that failed.
  Status close();

 private:
  std::string path_;
  std::ofstream file_;
};

}  // namespace chicane
