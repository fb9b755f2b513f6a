#include "shared/race/rules_codec.hpp"

#include <utility>

#include "shared/race/pit_rules.hpp"

namespace chicane {
namespace {

// Far beyond any race, and far short of what could overflow the rules' sums.
constexpr Microseconds longest_us = Microseconds{1} << 50U;
constexpr double farthest_m = 1e9;
constexpr std::uint32_t most_laps = 1U << 24U;
constexpr std::uint32_t most_entries = max_entries + max_events_per_frame;
constexpr Tick last_tick = Tick{1} << 36U;

struct Writer {
  template <Number T>
  void number(const T& value, T /*low*/, T /*high*/) {
    append_little_endian(bytes, value);
  }

  Bytes bytes;
};

/// A number that is missing or out of range is left as it was.
struct Reader {
  template <Number T>
  void number(T& value, T low, T high) {
    if (rest.size() < sizeof(T)) {
      failed = true;
      return;
    }
    const T read = from_little_endian<T>(rest);
    rest = rest.subspan(sizeof(T));
    if (read >= low && read <= high) {
      value = read;
    } else {
      failed = true;
    }
  }

  bool is_whole() const { return !failed && rest.empty(); }

  ByteView rest;
  bool failed = false;
};

template <class Stream>
void flag(Stream& stream, bool& value) {
  std::uint8_t byte = value ? 1 : 0;
  stream.number(byte, std::uint8_t{0}, std::uint8_t{1});
  value = byte != 0;
}

template <class Stream>
void duration(Stream& stream, Microseconds& time_us) {
  stream.number(time_us, -longest_us, longest_us);
}

template <class Stream>
void distance(Stream& stream, double& distance_m) {
  stream.number(distance_m, -farthest_m, farthest_m);
}

/// Transfers whether there is a value, which is then to be transferred.
template <class Stream, class T>
bool presence(Stream& stream, std::optional<T>& value, const T& blank) {
  bool present = value.has_value();
  flag(stream, present);
  if (!present) {
    value.reset();
  } else if (!value) {
    value = blank;
  }
  return present;
}

template <class Stream>
void lap(Stream& stream, std::optional<Lap>& value) {
  if (presence(stream, value, Lap{})) {
    stream.number(value->number, 1U, most_laps);
    duration(stream, value->start_us);
    duration(stream, value->time_us);
    for (Microseconds& sector_us : value->sector_us) {
      duration(stream, sector_us);
    }
    flag(stream, value->valid);
  }
}

template <class Stream>
void standing(Stream& stream, Standing& entry, std::uint32_t seats) {
  stream.number(entry.seat, 0U, seats - 1);
  stream.number(entry.model, 0U, max_models - 1);
  stream.number(entry.slot, 0U, seats - 1);
  stream.number(entry.status, RaceStatus::racing, RaceStatus::timed_out);
  stream.number(entry.laps, 0U, most_laps);
  distance(stream, entry.distance_m);
  duration(stream, entry.total_us);
  duration(stream, entry.penalty_us);
  if (presence(stream, entry.best_lap_us, Microseconds{0})) {
    duration(stream, *entry.best_lap_us);
  }
  lap(stream, entry.last_lap);
}

Error damaged() {
  return fail("the state of the rules is damaged");
}

}  // namespace

template <class Stream>
void RulesCodec::transfer(Stream& stream, LapTimer& timer) {
  stream.number(timer.sector_, 0U, sector_count - 1);
  flag(stream, timer.under_way_);
  flag(stream, timer.valid_);
  distance(stream, timer.last_place_m_.x);
  distance(stream, timer.last_place_m_.y);
  for (Microseconds& entered_us : timer.entered_us_) {
    duration(stream, entered_us);
  }
  lap(stream, timer.last_lap_);
  lap(stream, timer.best_lap_);
}

template <class Stream>
void RulesCodec::transfer(Stream& stream, Race::Runner& runner) {
  stream.number(runner.entry, 0U, most_entries);
  distance(stream, runner.farthest_m);
  transfer(stream, runner.timer);
  ShortcutWatch& watch = runner.shortcuts;
  stream.number(watch.trip_ticks_, Tick{0}, last_tick);
  distance(stream, watch.driven_m_);
  distance(stream, watch.passed_m_);
  distance(stream, watch.last_place_m_.x);
  distance(stream, watch.last_place_m_.y);
  stream.number(watch.last_station_m_, 0.0F, static_cast<float>(farthest_m));
}

template <class Stream>
void RulesCodec::transfer(Stream& stream, const Track& track, Race& race) {
  stream.number(race.phase_, RacePhase::countdown, RacePhase::over);
  stream.number(race.deadline_, Tick{0}, last_tick);
  auto entries = static_cast<std::uint32_t>(race.entries_.size());
  stream.number(entries, 0U, most_entries);
  race.entries_.resize(entries);
  for (std::uint32_t entry = 0; entry < entries; ++entry) {
    race.entries_[entry].entry = entry;
    standing(stream, race.entries_[entry], static_cast<std::uint32_t>(race.runners_.size()));
  }
  race.running_ = 0;
  const Race::Runner blank{.timer = LapTimer(track, CarState{})};
  for (std::optional<Race::Runner>& runner : race.runners_) {
    if (presence(stream, runner, blank)) {
      transfer(stream, *runner);
      ++race.running_;
    }
  }
  if (race.is_endurance_) {
    transfer_endurance(stream, track, race);
  }
}

template <class Stream>
void RulesCodec::transfer_endurance(Stream& stream, const Track& track, Race& race) {
  stream.number(race.safety_car_, SafetyCar::off, SafetyCar::race_control);
  for (Standing& entry : race.entries_) {
    stream.number(entry.stops, 0U, most_laps);
    stream.number(entry.stops_owed, 0U, max_mandatory_stops);
    stream.number(entry.drive_throughs, 0U, max_drive_throughs_owed);
    stream.number(entry.laps_to_serve, 0U, drive_through_laps);
    stream.number(entry.drive_throughs_served, 0U, most_laps);
  }
  for (std::optional<Race::Runner>& runner : race.runners_) {
    if (runner) {
      transfer(stream, track, runner->pits);
    }
  }
}

template <class Stream>
void RulesCodec::transfer(Stream& stream, const Track& track, PitWatch& watch) {
  const bool has_lane = track.pit_lane().has_value();
  stream.number(watch.phase_, PitPhase::on_track, has_lane ? PitPhase::served : PitPhase::on_track);
  flag(stream, watch.can_serve_);
  flag(stream, watch.has_sped_);
  stream.number(watch.fast_ticks_, 0U, std::uint32_t{safety_car_speeding_ticks + 1});
  // Without a lane these have no meaning, and bytes from outside must not set them.
  if (has_lane) {
    flag(stream, watch.is_on_entry_);
    flag(stream, watch.came_by_entry_);
    flag(stream, watch.may_stop_);
    flag(stream, watch.pass_.has_stopped);
    flag(stream, watch.pass_.has_driven_lane);
    flag(stream, watch.pass_.owes_lane);
    stream.number(watch.pass_.held_us, Microseconds{0}, longest_us);
  }
}

/// The entries that are racing and the runners must name each other.
bool RulesCodec::is_consistent(const Race& race) {
  std::uint32_t racing = 0;
  for (const Standing& entry : race.entries_) {
    if (entry.status == RaceStatus::racing) {
      const std::optional<Race::Runner>& runner = race.runners_[entry.seat];
      if (!runner || runner->entry != entry.entry) {
        return false;
      }
      ++racing;
    }
  }
  return racing == race.running_;
}

Bytes RulesCodec::save(const Track& track, Race race) {
  Writer writer;
  transfer(writer, track, race);
  return std::move(writer.bytes);
}

Bytes RulesCodec::save(std::vector<LapTimer> timers) {
  Writer writer;
  for (LapTimer& timer : timers) {
    transfer(writer, timer);
  }
  return std::move(writer.bytes);
}

Status RulesCodec::load(ByteView bytes, const Track& track, Race& race) {
  Reader reader{bytes};
  transfer(reader, track, race);
  race.ended_laps_.clear();
  race.new_penalties_.clear();
  return reader.is_whole() && is_consistent(race) ? Status() : damaged();
}

Status RulesCodec::load(ByteView bytes, std::span<LapTimer> timers) {
  Reader reader{bytes};
  for (LapTimer& timer : timers) {
    transfer(reader, timer);
  }
  return reader.is_whole() ? Status() : damaged();
}

}  // namespace chicane
