#include "client/lockstep/desync.hpp"

#include <utility>

#include "shared/base/assert.hpp"
#include "shared/base/format.hpp"
#include "shared/physics/world/snapshot.hpp"

namespace chicane {

std::string describe(const Desync& desync) {
  std::string line =
      fmt::format("the hash at tick {} is {} here, and {} on the server", desync.tick,
                  format_hash(desync.our_hash), format_hash(desync.server_hash));
  if (const auto& cause = desync.cause) {
    const auto& [field, ours, theirs] = cause->difference;
    line +=
        fmt::format("; first, at tick {}, {} is {} and not {}", cause->tick, field, ours, theirs);
  }
  return line;
}

void DesyncDetector::record(const WorldState& state) {
  if (!desync_) {
    CHICANE_ASSERT(count_ < states_.size());
    states_[count_++] = state;
  }
}

std::optional<message::Resync> DesyncDetector::check(std::uint32_t heat_number, const Heat& heat,
                                                     std::uint64_t server_hash) {
  if (desync_) {
    return std::nullopt;
  }
  if (heat.hash() == server_hash) {
    count_ = 0;
    return std::nullopt;
  }
  desync_ = Desync{.tick = heat.tick(),
                   .our_hash = heat.hash(),
                   .server_hash = server_hash,
                   .revision = heat.setup().world.revision};
  message::Resync resync{.heat = heat_number, .agreed = heat.tick() - count_};
  for (const WorldState& state : std::span(states_).first(count_)) {
    resync.hashes.push_back(state_hash(state));
  }
  return resync;
}

std::optional<Desync> DesyncDetector::close(const Scene& scene, ByteView evidence) {
  const std::span<const WorldState> states = std::span(states_).first(std::exchange(count_, 0));
  if (!desync_ || evidence.empty()) {
    return std::exchange(desync_, {});
  }
  const Result<WorldState> theirs = load_snapshot(scene, evidence);
  for (const WorldState& ours : states) {
    if (theirs && theirs->tick == ours.tick) {
      if (std::optional<StateDifference> difference = first_difference(ours, *theirs)) {
        desync_->cause = Desync::Cause{ours.tick, *std::move(difference), save_snapshot(ours),
                                       Bytes(evidence.begin(), evidence.end())};
      }
    }
  }
  return std::exchange(desync_, {});
}

}  // namespace chicane
