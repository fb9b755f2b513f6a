// Honest laps, of several kinds of driver, and the disguises of a thief.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "server/copy_detection/input_trace.hpp"
#include "shared/bots/driver/driver.hpp"

namespace chicane::test {

struct TestLap {
  std::vector<Input> inputs;
  std::vector<float> stations_m;
  int first_tick = 0;

  DrivenLap driven() const;
};

/// A built-in track and car. Every lap starts from the standard spawn, as an upload's does.
class TestTrack {
 public:
  TestTrack(const std::string& track, const std::string& car);

  TestLap built_in_lap(std::uint64_t seed, Skill skill) const;

  /// Keys, as the page turns them into inputs at 60 frames a second. Each key stays as it is for 50
  /// to 150 ms, and then follows what the built-in driver would do.
  TestLap keyboard_lap(std::uint64_t seed) const;

  /// Pure pursuit. No two numbers below 60 have the same look-ahead, line and cornering speed.
  TestLap pursuit_lap(int number) const;

 private:
  /// `decide` is asked 60 times a second. A run that ends no lap in 5 minutes stops there.
  TestLap drive(const std::function<Input(const World&)>& decide) const;

  Scene scene_;
  std::shared_ptr<const DrivingPlan> plan_;
};

/// `change` is given each tick from the start of the lap, which is negative in the run-up.
TestLap altered(TestLap lap, const std::function<void(int tick, Input& input)>& change);

}  // namespace chicane::test
