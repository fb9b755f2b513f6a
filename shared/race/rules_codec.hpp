// The state of the rules as bytes, for a client that takes up a race or a run in its middle.
// docs/protocol.md gives the layout.
#pragma once

#include "shared/base/bytes.hpp"
#include "shared/race/race.hpp"

namespace chicane {

class RulesCodec {
 public:
  static Bytes save(const Track& track, Race race);
  static Bytes save(std::vector<LapTimer> timers);

  /// These take bytes from outside, and rules that were made for the same scene. After an error
  /// the rules are of no use.
  static Status load(ByteView bytes, const Track& track, Race& race);
  static Status load(ByteView bytes, std::span<LapTimer> timers);

 private:
  // Each lists its fields once, for both directions.
  template <class Stream>
  static void transfer(Stream& stream, LapTimer& timer);
  template <class Stream>
  static void transfer(Stream& stream, Race::Runner& runner);
  template <class Stream>
  static void transfer(Stream& stream, const Track& track, Race& race);
  template <class Stream>
  static void transfer(Stream& stream, const Track& track, PitWatch& watch);
  template <class Stream>
  static void transfer_endurance(Stream& stream, const Track& track, Race& race);

  static bool is_consistent(const Race& race);
};

}  // namespace chicane
