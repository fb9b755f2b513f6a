#include "client/web/wasm/playback.hpp"

#include <algorithm>
#include <cmath>

#include "shared/formats/replay/seal.hpp"

namespace chicane {
namespace {

/// A seek re-simulates up to the gap between two bookmarks, which only a long replay widens.
constexpr Tick least_bookmark_ticks = Tick{4} * ticks_per_second;
constexpr Tick max_bookmarks = 256;

constexpr Tick screen_ticks = 4;
constexpr Tick trace_samples = 1000;

std::variant<LapTimer, Race> rules_for(const Replay& replay, const World& world) {
  if (replay.header.race) {
    return Race(replay.scene, *replay.header.race);
  }
  return LapTimer(world.track(), world.state.cars.front());
}

}  // namespace

Tick tick_after(double time_s) {
  return static_cast<Tick>(
      std::clamp(std::ceil(time_s * ticks_per_second), 0.0, double{max_race_ticks}));
}

Playhead::Playhead(const Replay& replay)
    : replay_(&replay),
      player_(replay),
      rules_(rules_for(replay, world())),
      before_(world().state.cars) {
  update_screen();
}

void Playhead::update_screen() {
  if (const Race* race = std::get_if<Race>(&rules_)) {
    screen_.observe(world(), *race, ledger_.owners());
  } else {
    screen_.observe(world(), std::get<LapTimer>(rules_));
  }
}

Status Playhead::step(std::vector<SeatLap>* laps) {
  before_ = world().state.cars;
  if (Status stepped = player_.step(); !stepped) {
    return stepped;
  }
  std::vector<SeatLap> ended;
  if (Race* race = std::get_if<Race>(&rules_)) {
    race->observe(world(), player_.frame());
    ledger_.observe(*race, player_.frame(), replay_->entrants);
    for (const auto& [entry, lap] : race->ended_laps()) {
      ended.push_back({entry, race->entries()[entry].seat, lap});
    }
  } else if (auto& timer = std::get<LapTimer>(rules_);
             timer.observe(world().track(), world().state.cars.front(), tick())) {
    ended.push_back({.lap = *timer.last_lap()});
  }
  if (tick() % screen_ticks == 0 || tick() == 1 || player_.at_end()) {
    update_screen();
  }
  if (laps != nullptr) {
    laps->insert(laps->end(), ended.begin(), ended.end());
  }
  return {};
}

Result<Playback> Playback::open(Bytes file) {
  Result<Replay> replay = open_replay(memory_source(std::move(file)));
  if (!replay) {
    return replay.error();
  }
  return Playback(std::make_unique<Replay>(*std::move(replay)));
}

Playback::Playback(std::unique_ptr<Replay> replay)
    : replay_(std::move(replay)),
      bookmark_ticks_(std::max(least_bookmark_ticks, replay_->ticks / max_bookmarks)),
      scout_(*replay_),
      bookmarks_{scout_},
      head_(scout_) {}

void Playback::scout(Tick ticks) {
  for (Tick done = 0; done < ticks && !is_scouted(); ++done) {
    if (const Status stepped = scout_.step(&laps_); !stepped) {
      fault_ = stepped.error();
      return;
    }
    scouted_ = scout_.tick();
    if (scouted_ % bookmark_ticks_ == 0) {
      bookmarks_.push_back(scout_);
    }
  }
}

void Playback::move(Playhead& head, Tick tick) const {
  tick = std::min(tick, scouted_);
  const Playhead& bookmark = bookmarks_[static_cast<std::size_t>(tick / bookmark_ticks_)];
  if (tick < head.tick() || bookmark.tick() > head.tick() + ticks_per_second) {
    head = bookmark;
  }
  while (head.tick() < tick && head.step()) {
  }
}

std::vector<float> Playback::trace(const SeatLap& lap) const {
  const Tick first = tick_after(to_seconds(lap.lap.start_us));
  const Tick end = tick_after(to_seconds(lap.lap.end_us()));
  // On the ticks at which the screen is new.
  const Tick stride = screen_ticks * ((end - first) / (screen_ticks * trace_samples) + 1);
  Playhead head = bookmarks_.front();
  std::vector<float> samples;
  for (Tick tick = first - first % screen_ticks + screen_ticks; tick + 1 < end; tick += stride) {
    move(head, tick);
    const Input input = head.player().frame().inputs[lap.seat];
    samples.insert(samples.end(), {static_cast<float>(head.screen().lap_distance_m(lap.seat)),
                                   static_cast<float>(to_seconds(time_at(tick) - lap.lap.start_us)),
                                   length(head.world().state.cars[lap.seat].body.velocity_mps),
                                   static_cast<float>(input.throttle) / full_pedal,
                                   static_cast<float>(input.brake) / full_pedal,
                                   static_cast<float>(input.steer) / full_steer});
  }
  return samples;
}

}  // namespace chicane
