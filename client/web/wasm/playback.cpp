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

Tick whole_tick(double tick) {
  return static_cast<Tick>(std::clamp(std::ceil(tick), 0.0, double{max_race_ticks}));
}

Tick tick_after(double time_s) {
  return whole_tick(time_s * ticks_per_second);
}

}  // namespace

Playhead::Playhead(const Replay& replay)
    : replay_(&replay), player_(replay), before_(world().state.cars) {
  if (replay.header.episode && !replay.header.episode->race) {
    screen_.hide_clock();
  }
  screen_.observe(player_.heat());
}

Status Playhead::step() {
  before_ = world().state.cars;
  CHICANE_TRY(player_.step());
  const Heat& heat = player_.heat();
  if (heat.has_race()) {
    ledger_.observe(heat.race(), player_.frame(), replay_->entrants);
  }
  const bool has_news = !player_.frame().events.empty() || !ledger_.new_penalties().empty();
  if (tick() % screen_ticks == 0 || tick() == 1 || has_news || player_.at_end()) {
    screen_.observe(heat, ledger_.owners());
  }
  return {};
}

Input Playhead::input(std::uint32_t seat) const {
  return tick() > 0 ? player_.frame().inputs[seat] : Input{};
}

Result<Playback> Playback::open(Bytes file) {
  Result<Replay> replay = open_replay(memory_source(std::move(file)));
  CHICANE_TRY(replay);
  return Playback(std::make_unique<Replay>(*std::move(replay)));
}

Playback::Playback(std::unique_ptr<Replay> replay)
    : replay_(std::move(replay)),
      bookmark_ticks_(std::max(least_bookmark_ticks, replay_->ticks / max_bookmarks)),
      scanner_(*replay_),
      logbook_(replay_->scene),
      bookmarks_{scanner_},
      head_(scanner_),
      tracer_(scanner_) {}

void Playback::scan(Tick ticks) {
  for (Tick done = 0; done < ticks && !is_scanned(); ++done) {
    if (const Status stepped = scanner_.step(); !stepped) {
      fault_ = stepped.error();
      return;
    }
    const Heat& heat = scanner_.player().heat();
    for (const auto& [entry, lap] : heat.ended_laps()) {
      const Standing car = heat.has_race() ? heat.race().entries()[entry] : Standing{.seat = entry};
      laps_.push_back({entry, car.seat, car.model, lap});
    }
    if (heat.has_race()) {
      logbook_.observe(heat.world(), heat.race(), scanner_.player().frame(),
                       scanner_.ledger().new_penalties());
    }
    scanned_ = heat.tick();
    if (scanned_ % bookmark_ticks_ == 0) {
      bookmarks_.push_back(scanner_);
    }
  }
}

float Playback::go_to(double tick) {
  move(head_, whole_tick(tick));
  return static_cast<float>(std::clamp(tick + 1 - static_cast<double>(head_.tick()), 0.0, 1.0));
}

bool Playback::approach(Tick tick) {
  move(head_, tick, slice_ticks);
  return head_.tick() == tick;
}

void Playback::move(Playhead& head, Tick tick, Tick max_steps) const {
  tick = std::min(tick, scanned_);
  const Playhead& bookmark = bookmarks_[static_cast<std::size_t>(tick / bookmark_ticks_)];
  if (tick < head.tick() || bookmark.tick() > head.tick() + ticks_per_second) {
    head = bookmark;
  }
  const Tick stop = std::min(tick, head.tick() + max_steps);
  while (head.tick() < stop && head.step()) {
  }
}

std::vector<float> Playback::trace(const SeatLap& lap, Tick from, Tick count) {
  const Tick first = tick_after(to_seconds(lap.lap.start_us));
  const Tick end = tick_after(to_seconds(lap.lap.end_us()));
  // On the ticks at which the screen is new.
  const Tick stride = screen_ticks * ((end - first) / (screen_ticks * trace_samples) + 1);
  const Tick origin = first - first % screen_ticks + screen_ticks;
  const Tick stop = std::min(end - 1, origin + (from + count) * stride);
  std::vector<float> samples;
  for (Tick tick = origin + from * stride; tick < stop; tick += stride) {
    move(tracer_, tick);
    const Input input = tracer_.input(lap.seat);
    samples.insert(samples.end(), {static_cast<float>(tracer_.screen().lap_distance_m(lap.seat)),
                                   static_cast<float>(to_seconds(time_at(tick) - lap.lap.start_us)),
                                   length(tracer_.world().state.cars[lap.seat].body.velocity_mps),
                                   static_cast<float>(input.throttle) / full_pedal,
                                   static_cast<float>(input.brake) / full_pedal,
                                   static_cast<float>(input.steer) / full_steer});
  }
  return samples;
}

}  // namespace chicane
