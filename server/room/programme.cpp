#include "server/room/programme.hpp"

#include <algorithm>

#include "shared/base/format.hpp"
#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"

namespace chicane {
namespace {

Round make_round(const RoomSettings& settings, std::size_t track, std::uint32_t id) {
  Round round{.id = id, .venue = {settings.tracks[track], settings.cars}};
  round.track_id = format_hex(track_id(round.venue.track->spec()));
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
  house_skill_ = settings.bot_skill;
  sessions_ = settings.sessions;
  start_rule_ = settings.start;
  has_season_ = !settings.championships.empty();
  awaits_answer_ = awaits_answer_ && has_season_;
  followed_.reset();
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
  session_ = 0;

  // A track may be listed twice.
  if (round_ >= rounds_.size() || !is_present_track(rounds_[round_])) {
    round_ = std::ranges::find_if(rounds_, is_present_track) - rounds_.begin();
  }
  if (round_ == rounds_.size()) {
    round_ = 0;
    rewind();
  } else if (next) {
    while (!is_last_session() && session().kind < *next) {
      ++session_;
    }
  }
  plan(rounds_[round_]);
}

void Programme::plan(Round& round) const {
  while (round.plans.size() < house_cars_) {
    round.plans.push_back(
        planner_(round.venue.track, round.venue.models[round.plans.size()], house_skill_));
  }
}

bool Programme::has_plans() const {
  return std::ranges::none_of(round().plans, [](const FuturePlan& plan) {
    return plan.wait_for(std::chrono::seconds(0)) == std::future_status::timeout;
  });
}

void Programme::go_to_round(std::size_t index) {
  if (rounds_.size() > 2 && index != round_) {
    rounds_[round_].plans.clear();
  }
  round_ = index;
  plan(rounds_[round_]);
  rewind();
}

void Programme::go_to(const ProgrammePlace& place) {
  CHICANE_ASSERT(place.track < rounds_.size() && place.session < sessions_.size());
  go_to_round(place.track);
  session_ = place.session;
  admins_grid_ = place.grid;
}

void Programme::advance() {
  if (has_season_) {
    awaits_answer_ = true;
  } else if (++session_ == sessions_.size()) {
    go_to_round((round_ + 1) % rounds_.size());
  }
}

void Programme::rewind() {
  session_ = 0;
  qualifying_.reset();
  admins_grid_.clear();
}

void Programme::set_qualifying(std::string session_id, Results facts,
                               std::vector<Decision> decisions) {
  facts.log = {};
  qualifying_ = {std::move(session_id), std::move(facts), std::move(decisions)};
}

void Programme::set_decisions(const std::string& session_id, std::vector<Decision> decisions) {
  if (qualifying_ && qualifying_->id == session_id) {
    qualifying_->decisions = std::move(decisions);
  }
}

std::vector<PublicKey> Programme::grid() const {
  if (followed_) {
    return followed_->grid;
  }
  std::vector<PublicKey> keys = admins_grid_;
  const Results results =
      qualifying_ ? amended(qualifying_->facts, qualifying_->decisions) : Results();
  for (const auto& [driver, standing] : results.classification) {
    if (standing.best_lap_us && standing.status != RaceStatus::disqualified) {
      keys.push_back(driver.key);
    }
  }
  return keys;
}

void Programme::arrange(std::vector<Entrant>& entrants) const {
  if (session().kind == SessionKind::race) {
    std::ranges::stable_sort(entrants, {}, [keys = grid()](const Entrant& entrant) {
      return std::ranges::find(keys, entrant.driver.key) - keys.begin();
    });
  }
}

void Programme::receive(SeasonPlan plan, bool is_answer) {
  received_ = std::move(plan);
  awaits_answer_ = awaits_answer_ && !is_answer;
}

// A plan may come just before the settings that have its track.
bool Programme::follow_plan() {
  if (!has_season_ || !received_ || followed_ == received_) {
    return false;
  }
  const auto round = std::ranges::find(rounds_, received_->track_id, &Round::track_id);
  if (round == rounds_.end()) {
    return false;
  }
  followed_ = received_;
  sessions_ = {followed_->session};
  go_to_round(round - rounds_.begin());
  return true;
}

SeasonHold Programme::season_hold() const {
  if (!has_season_) {
    return SeasonHold::none;
  }
  // A room that stands by may lack the plan's track.
  if (received_ && received_->hold == SeasonHold::elsewhere) {
    return SeasonHold::elsewhere;
  }
  const bool is_current = followed_ && followed_ == received_ && !awaits_answer_;
  return is_current ? followed_->hold : SeasonHold::recording;
}

std::span<const RoomEntry> Programme::entries() const {
  return has_season_ && received_ ? received_->entries : std::span<const RoomEntry>();
}

std::uint16_t Programme::ballast_kg(const Entrant& entrant) const {
  if (!followed_) {
    return 0;
  }
  const std::string car = printable(round().venue.models[entrant.car]->spec().name);
  return static_cast<std::uint16_t>(
      followed_->ballast.in_car_kg(format_hex(entrant.driver.key), car));
}

const RoomEntry* Programme::entry_of(const PublicKey& key) const {
  const std::span<const RoomEntry> listed = entries();
  const auto found = std::ranges::find(listed, key, &RoomEntry::key);
  return found == listed.end() ? nullptr : &*found;
}

}  // namespace chicane
