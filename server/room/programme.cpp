#include "server/room/programme.hpp"

#include <algorithm>

#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"

namespace chicane {
namespace {

Round make_round(const RoomSettings& settings, std::size_t track, std::uint32_t id) {
  Round round{.id = id, .venue = {settings.tracks[track], settings.cars}};
  message::Welcome welcome{.round = id, .track = encode_track(round.venue.track->spec())};
  for (const auto& car : settings.cars) {
    welcome.cars.push_back(encode_car(car->spec()));
  }
  round.welcome = encode_message(welcome);
  return round;
}

}  // namespace

Programme::Programme(const RoomSettings& settings, Planner planner) : planner_(std::move(planner)) {
  load(settings);
  plan(rounds_.front());
}

void Programme::load(const RoomSettings& settings) {
  CHICANE_ASSERT(!settings.tracks.empty() && !settings.cars.empty() && !settings.sessions.empty());
  house_cars_ = std::min(settings.cars.size(), settings.bots.size() + settings.fillers.size());
  sessions_ = settings.sessions;
  std::uint32_t id = rounds_.empty() ? 0 : rounds_.back().id + 1;
  rounds_.clear();
  for (std::size_t track = 0; track < settings.tracks.size(); ++track) {
    rounds_.push_back(make_round(settings, track, id++));
  }
}

void Programme::revise(const RoomSettings& settings) {
  const auto is_present_track = [name = round().venue.track->spec().name](const Round& other) {
    return other.venue.track->spec().name == name;
  };
  const std::optional<SessionKind> next =
      is_first_session() ? std::nullopt : std::optional(session().kind);
  load(settings);

  // A track may be listed twice.
  if (round_ >= rounds_.size() || !is_present_track(rounds_[round_])) {
    round_ = std::ranges::find_if(rounds_, is_present_track) - rounds_.begin();
  }
  if (round_ == rounds_.size()) {
    round_ = 0;
    rewind();
  } else if (next) {
    session_ = 0;
    while (!is_last_session() && session().kind < *next) {
      ++session_;
    }
  }
  plan(rounds_[round_]);
}

void Programme::plan(Round& round) const {
  while (round.plans.size() < house_cars_) {
    round.plans.push_back(planner_(round.venue.track, round.venue.models[round.plans.size()]));
  }
}

bool Programme::has_plans() const {
  return std::ranges::none_of(round().plans, [](const FuturePlan& plan) {
    return plan.wait_for(std::chrono::seconds(0)) == std::future_status::timeout;
  });
}

void Programme::advance() {
  if (++session_ == sessions_.size()) {
    if (rounds_.size() > 2) {
      rounds_[round_].plans.clear();
    }
    round_ = (round_ + 1) % rounds_.size();
    plan(rounds_[round_]);
    rewind();
  }
}

void Programme::rewind() {
  session_ = 0;
  grid_.clear();
}

void Programme::set_grid(const std::vector<Placing>& qualifying) {
  grid_.clear();
  for (const Placing& placing : qualifying) {
    if (placing.standing.best_lap_us) {
      grid_.push_back(placing.driver.key);
    }
  }
}

void Programme::arrange(std::vector<Entrant>& entrants) const {
  if (session().kind == SessionKind::race) {
    std::ranges::stable_sort(entrants, {}, [&](const Entrant& entrant) {
      return std::ranges::find(grid_, entrant.driver.key) - grid_.begin();
    });
  }
}

}  // namespace chicane
