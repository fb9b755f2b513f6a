// Short, real recordings on a small ring, and the tools of a forger.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "shared/formats/replay/container.hpp"
#include "shared/formats/replay/replay_writer.hpp"
#include "shared/physics/world/spawn.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {

KeyPair numbered_key(std::uint8_t number);

/// The `gt` on a ring that it laps in about 12 s.
Scene ring_scene(std::uint32_t seats = 1);

/// Holds a speed and a line. At a negative speed it goes round backwards, in reverse gear.
struct Pilot {
  float speed_mps = 11;
  float offset_m = 0;
  /// Unless it is 0, the steering wanders as a person's does, in a way of this seed's own.
  std::uint64_t hand_seed = 0;

  Input drive(const World& world, std::uint32_t seat) const;
};

struct Run {
  Scene scene = ring_scene();
  Pilot pilot;
  std::uint64_t spawn_seed = 7;
  /// In place of the standard spawn.
  std::optional<Placement> placement;
  std::optional<Tick> reset_tick;
  std::uint32_t laps = 1;
  Tick max_ticks = Tick{60} * ticks_per_second;
};

struct RunRecord {
  /// One for each lap; or if there was none, one that claims a lap all the same.
  std::vector<Ghost> ghosts;
  std::vector<std::uint64_t> hashes;  // For each tick from 0.
};

/// The driver is Ada, with key 1.
RunRecord record_run(const Run& run);

struct RaceRecord {
  std::vector<Standing> standings;
  std::vector<std::uint64_t> hashes;  // For each tick from 0.
};

/// Ada and Ben start; Ben leaves after 10 s and Cy takes his seat. Key 9 signs it as live.
RaceRecord record_race(const std::filesystem::path& file, Tick ticks, bool finish = true);

struct PlainRecord {
  RecordKind kind = RecordKind::header;
  Bytes bytes;
};

/// Every record but the trailer.
std::vector<PlainRecord> unseal(const Bytes& file);

/// A file with a true digest, and this key's true signature.
Bytes reseal(const std::vector<PlainRecord>& records, const KeyPair& key);

}  // namespace chicane::test
