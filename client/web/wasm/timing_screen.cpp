#include "client/web/wasm/timing_screen.hpp"

#include <algorithm>
#include <cmath>

#include "client/web/wasm/view_call.hpp"

namespace chicane {

void TimingScreen::observe(const Heat& heat, std::span<const EntryOwner> owners) {
  const std::vector<Standing> entries = heat.standings();
  follow(heat.world(), entries);
  if (!heat.has_race()) {
    order_ = {{entries.front()}};
    return;
  }
  const Race& race = heat.race();
  session_ = {race.settings(), race.phase(),
              has_clock_ ? race.time_left(heat.tick()) : std::nullopt};
  order_ = live_order(race, heat.world(), owners);
  if (race.settings().kind == SessionKind::race && race.phase() != RacePhase::countdown) {
    extend_trails();
  }
}

void TimingScreen::extend_trails() {
  // A little over a lap, so that a car just short of being lapped still has a mark behind it.
  const double kept_m = length_m_ + 100;
  for (std::optional<Row>& row : rows_) {
    if (row) {
      row->trail.pass(row->standing.distance_m, now_s_);
      row->trail.forget_before(row->standing.distance_m - kept_m);
    }
  }
}

void TimingScreen::follow(const World& world, std::span<const Standing> entries) {
  now_s_ = to_seconds(time_at(world.state.tick));
  length_m_ = world.track().length_m();
  has_pit_lane_ = world.track().pit_lane().has_value();
  rows_.resize(world.state.cars.size());
  for (const Standing& standing : entries) {
    std::optional<Row>& row = rows_[standing.seat];
    if (!row || row->standing.entry < standing.entry) {
      row = Row{.standing = standing};
    }
    if (row->standing.entry == standing.entry) {
      follow_lap(*row, standing);
    }
  }
}

void TimingScreen::follow_lap(Row& row, const Standing& standing) const {
  const std::optional<Lap>& last = standing.last_lap;
  if (last && last != row.standing.last_lap && last->valid &&
      (!row.best || last->time_us < row.best->time_us)) {
    row.lap.pass(length_m_, to_seconds(last->time_us));
    row.best = last;
    row.best_splits = row.lap;
  }
  const std::optional<LapUnderWay>& lap = standing.current_lap;
  const std::optional<LapUnderWay>& before = row.standing.current_lap;
  if (lap) {
    if (!before || before->start_us != lap->start_us) {
      row.lap = {};
      row.is_pit_lap = false;
    }
    row.is_pit_lap = row.is_pit_lap || standing.in_pits;
    row.lap.pass(lap_distance_m(standing), now_s_ - to_seconds(lap->start_us));
  }
  row.standing = standing;
}

double TimingScreen::lap_distance_m(const Standing& standing) const {
  return standing.distance_m - standing.laps * length_m_;
}

double TimingScreen::lap_distance_m(std::uint32_t seat) const {
  return seat < rows_.size() && rows_[seat] ? lap_distance_m(rows_[seat]->standing) : 0;
}

void TimingScreen::reply_driver(const ClassifiedDriver& driver) const {
  const Standing& standing = driver.standing;
  const auto row = reply::object();
  reply::number("entry", driver.latest_entry);
  if (rows_[standing.seat]->standing.entry == driver.latest_entry) {
    reply::number("seat", standing.seat);
  }
  reply::text("status", name_of(standing.status));
  reply::seconds("totalS", standing.total_us);
  reply::seconds("bestLapS", standing.best_lap_us);
  reply::seconds("penaltyS", standing.penalty_us);
  if (has_pit_lane_) {
    reply::number("stops", standing.stops);
    reply::flag("inPits", standing.in_pits);
  }
  if (standing.compound != Compound::none) {
    reply::text("compound", name_of(standing.compound));
  }
  if (session_ && session_->settings.kind == SessionKind::race) {
    reply_gap(standing);
  }
}

/// On the road while the race runs, and as it is classified once it is over.
void TimingScreen::reply_gap(const Standing& standing) const {
  const Standing& leader = order_.front().standing;
  if (session_->phase == RacePhase::over) {
    const Gap gap = gap_to_winner(SessionKind::race, standing, leader);
    reply::number("lapsDown", static_cast<double>(gap.laps));
    reply::seconds("gapS", gap.time_us);
    return;
  }
  const double distance_m = std::max(leader.distance_m - standing.distance_m, 0.0);
  reply::number("lapsDown", std::floor(distance_m / length_m_));
  if (standing.status == RaceStatus::finished) {
    reply::seconds("gapS", standing.total_us - leader.total_us);
  } else if (const std::optional<double> gap_s = time_between(leader, standing)) {
    reply::number("gapS", *gap_s);
  } else {
    reply::number("gapM", distance_m);
  }
}

std::optional<double> TimingScreen::time_between(const Standing& first,
                                                 const Standing& second) const {
  const std::optional<double> passed_s = rows_[first.seat]->trail.time_at(second.distance_m);
  return passed_s ? std::optional(now_s_ - *passed_s) : std::nullopt;
}

void TimingScreen::reply_interval(FieldName name, const Standing& first,
                                  const Standing& second) const {
  const auto interval = reply::object(name);
  const double distance_m = std::max(first.distance_m - second.distance_m, 0.0);
  reply::number("distanceM", distance_m);
  reply::number("laps", std::floor(distance_m / length_m_));
  if (const std::optional<double> time_s = time_between(first, second)) {
    reply::number("timeS", *time_s);
  }
}

/// A car that has finished is still there to be chased, but it chases nobody.
void TimingScreen::reply_intervals(const Standing& own) const {
  const Standing* ahead = nullptr;
  bool is_past_own = false;
  for (const ClassifiedDriver& driver : order_) {
    const Standing& other = driver.standing;
    const bool is_racing = other.status == RaceStatus::racing;
    if (other.entry == own.entry) {
      if (!is_racing) {
        return;
      }
      is_past_own = true;
      if (ahead != nullptr) {
        reply_interval("ahead", *ahead, own);
      }
    } else if (is_past_own && is_racing) {
      reply_interval("behind", own, other);
      return;
    } else if (is_racing || other.status == RaceStatus::finished) {
      ahead = &other;
    }
  }
}

void TimingScreen::reply_focus(const Row& row) const {
  const Standing& standing = row.standing;
  const auto focus = reply::object("focus");
  reply::text("status", name_of(standing.status));
  reply::number("laps", standing.laps);
  reply::flag("wrongWay", standing.wrong_way);
  if (session_ && session_->settings.kind == SessionKind::race) {
    reply_intervals(standing);
  }
  if (standing.last_lap) {
    reply_lap("lastLap", *standing.last_lap);
  }
  if (row.best) {
    reply_lap("bestLap", *row.best);
  }
  if (const std::optional<LapUnderWay>& lap = standing.current_lap) {
    const auto current = reply::object("lap");
    const double time_s = now_s_ - to_seconds(lap->start_us);
    reply::seconds("startS", lap->start_us);
    reply::number("timeS", time_s);
    reply::number("distanceM", lap_distance_m(standing));
    reply::flag("valid", lap->valid);
    if (row.is_pit_lap) {
      reply::flag("throughPits", true);
    }
    reply_sectors(std::span(lap->sector_us).first(lap->sector));
    if (const std::optional<double> best_s = row.best_splits.time_at(lap_distance_m(standing))) {
      reply::number("gapS", time_s - *best_s);
    }
  }
}

void TimingScreen::reply(std::uint32_t focus) const {
  const auto timing = reply::object("timing");
  if (session_) {
    const auto session = reply::object("session");
    reply::text("kind", name_of(session_->settings.kind));
    reply::number("laps", session_->settings.laps);
    reply::flag("flagged", session_->phase >= RacePhase::chequered_flag);
    reply::seconds("timeLeftS", session_->time_left_us);
  }
  if (focus < rows_.size() && rows_[focus]) {
    reply_focus(*rows_[focus]);
  }
  const auto list = reply::list("standings");
  for (const ClassifiedDriver& driver : order_) {
    reply_driver(driver);
  }
}

}  // namespace chicane
