#include "server/broadcast/session_feed.hpp"

namespace chicane {
namespace {

/// The index names one of the last two. The third is for a follower whose index is a little old.
constexpr std::size_t kept_keyframes = 3;

Tick next_multiple(Tick tick, Tick step) {
  return (tick / step + 1) * step;
}

}  // namespace

SessionFeed::SessionFeed(std::string id, std::shared_ptr<const ReplayProgress> replay,
                         bool locked) {
  session_->id = std::move(id);
  session_->replay = std::move(replay);
  session_->locked = locked;
}

void SessionFeed::resume(const InterruptedSession& interrupted) {
  Scorer scorer = interrupted.scorer;
  ledger_ = std::get<DriverLedger&>(scorer.fields());
  entrants_ = interrupted.drivers;
  session_->tick = interrupted.heat.tick();
  next_keyframe_ = next_multiple(interrupted.heat.tick(), race_chunk_ticks);
}

void SessionFeed::observe(const Heat& heat, const Frame& frame) {
  ledger_.observe(heat.race(), frame, entrants_);
  session_->tick = heat.tick();
  if (heat.tick() < next_keyframe_) {
    return;
  }
  next_keyframe_ = next_multiple(heat.tick(), seek_point_ticks);
  RecentKeyframes recent = *session_->keyframes.get();
  const std::span<const EntryOwner> owners = ledger_.owners();
  recent[heat.tick()] = std::make_shared<const Keyframe>(
      Keyframe{heat.save(), entrants_, {owners.begin(), owners.end()}});
  if (recent.size() > kept_keyframes) {
    recent.erase(recent.begin());
  }
  session_->keyframes.set(std::move(recent));
}

}  // namespace chicane
