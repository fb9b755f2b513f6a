#include "server/room/programme.hpp"

#include <algorithm>

#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"

namespace chicane {
namespace {

Round make_round(const RoomSettings& settings, std::uint32_t number) {
  Round round{.number = number, .venue = {settings.tracks[number], settings.cars}};
  message::Welcome welcome{.round = number, .track = encode_track(round.venue.track->spec())};
  for (const auto& car : settings.cars) {
    welcome.cars.push_back(encode_car(car->spec()));
  }
  round.welcome = encode_message(welcome);
  return round;
}

}  // namespace

Programme::Programme(const RoomSettings& settings, Planner planner)
    : planner_(std::move(planner)),
      house_cars_(std::min(settings.cars.size(), settings.bots.size() + settings.fillers.size())),
      sessions_(settings.sessions) {
  for (std::uint32_t number = 0; number < settings.tracks.size(); ++number) {
    rounds_.push_back(make_round(settings, number));
  }
  plan(rounds_.front());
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

void Programme::arrange(std::vector<Entrant>& entrants) const {
  if (session().kind == SessionKind::race) {
    std::ranges::stable_sort(entrants, {}, [&](const Entrant& entrant) {
      return std::ranges::find(grid_, entrant.driver.key) - grid_.begin();
    });
  }
}

}  // namespace chicane
