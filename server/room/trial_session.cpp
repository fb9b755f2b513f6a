// A time trial: each driver laps alone, in a world with its own tick and hash.

#include <algorithm>
#include <list>

#include "server/room/trial.hpp"
#include "shared/crypto/folded_name.hpp"

namespace chicane {
namespace {

Microseconds best_or_worst(const Trial& trial) {
  return trial.ghost() ? trial.ghost()->claim.lap_us : std::numeric_limits<Microseconds>::max();
}

/// What the results need of a trial that has lost its place among the live ones.
struct PastTrial {
  TrialEntry entry;
  std::vector<Lap> laps;  // `entry` points here.
  std::optional<Ghost> ghost;
};

class TrialSession final : public Session {
 public:
  TrialSession(SessionContext& context, Venue venue, std::uint32_t laps,
               const std::vector<Entrant>& entrants)
      : context_(&context), venue_(std::move(venue)), laps_(laps) {
    for (const Entrant& entrant : entrants) {
      trials_.emplace_back(context, venue_, laps, entrant);
    }
  }

  Authority* authority_of(PeerId peer) override {
    Trial* trial = trial_of(peer);
    return trial == nullptr ? nullptr : &trial->authority();
  }

  void leave(PeerId peer) override {
    Trial* trial = trial_driven_by(peer);
    if (Authority* authority = authority_of(peer)) {
      authority->disconnect(peer);
    }
    if (trial != nullptr) {
      trial->stop(RaceStatus::retired);
      recall_filler();
    }
  }

  bool join_late(const Entrant& entrant) override {
    if (is_endless()) {
      return join_endless(entrant);
    }
    // Each driver has its laps once. At stepped pace the moment of arrival must not matter.
    const bool has_driven = std::ranges::any_of(trials_, [&](const Trial& trial) {
      const Identity& driver = trial.entrant().driver;
      return driver.key == entrant.driver.key ||
             folded_name(driver.name) == folded_name(entrant.driver.name);
    });
    const bool drives =
        context_->settings.pace == Pace::realtime && !has_driven && trials_.size() < max_seats;
    if (drives) {
      trials_.emplace_back(*context_, venue_, laps_, entrant);
    }
    return drives;
  }

  void place_spectator(PeerId peer, std::string_view followed) override {
    Trial* watched = trial_of(peer);
    auto chosen = std::ranges::find_if(trials_, [&](const Trial& trial) {
      return trial.is_driving() && trial.entrant().driver.name == followed;
    });
    if (chosen == trials_.end() && watched == nullptr) {
      chosen = std::ranges::find_if(trials_, &Trial::is_driving);
    }
    if (chosen == trials_.end() || &*chosen == watched) {
      return;
    }
    if (watched != nullptr) {
      watched->authority().release_spectator(peer);
    }
    chosen->authority().add_spectator(peer, chosen->entrant().driver.name);
  }

  bool hand_over(PeerId former, PeerId peer) override {
    Trial* trial = trial_driven_by(former);
    if (trial != nullptr) {
      trial->hand_over(peer);
    }
    return trial != nullptr;
  }

  Result<Decision> decide(const Ruling& /*ruling*/) override { return trial_has_no_stewards(); }

  void forget_best_laps(const PublicKey& driver) override {
    for (Trial& trial : trials_) {
      if (trial.entrant().driver.key == driver) {
        trial.forget_best_laps();
      }
    }
  }

  std::optional<Results> take_new_results() override {
    return std::exchange(has_news_, false) ? std::optional(results()) : std::nullopt;
  }

  bool advance() override {
    bool advanced = false;
    for (Trial& trial : trials_) {
      if (trial.is_driving() && trial.authority().can_seal()) {
        const bool has_lapped = trial.advance();
        has_news_ = has_news_ || (has_lapped && trial.entrant().peer);
        advanced = true;
      }
    }
    return advanced;
  }

  void flush() override {
    for (Trial& trial : trials_) {
      trial.authority().broadcast();
    }
  }

  /// As any session does, an endless trial ends when its entries reach the limit.
  bool is_over() const override {
    return is_endless() ? past_.size() + trials_.size() >= max_entries
                        : std::ranges::none_of(trials_, &Trial::is_driving);
  }

  SessionProgress progress() const override { return {}; }

  std::vector<Placing> placings() const override {
    std::vector<Placing> placings = all_placings();
    placings.resize(std::min<std::size_t>(placings.size(), max_seats));
    return placings;
  }

  std::vector<RosterLine> lines() const override {
    std::vector<RosterLine> lines;
    for (const Trial* trial : ranked()) {
      const Entrant& entrant = trial->entrant();
      lines.push_back({.name = entrant.driver.name,
                       .bot = entrant.driver.bot,
                       .car = entrant.car,
                       .here = trial->is_driving(),
                       .best_lap_us = trial->entry().standing.best_lap_us});
    }
    return lines;
  }

  SessionResult end() override {
    SessionResult result{results(), all_placings()};
    for (PastTrial& trial : past_) {
      if (trial.ghost) {
        result.ghosts.push_back(*std::move(trial.ghost));
      }
    }
    for (Trial& trial : trials_) {
      if (trial.ghost()) {
        result.ghosts.push_back(*trial.ghost());
      }
      trial.authority().finish();
    }
    std::ranges::stable_sort(result.ghosts, {},
                             [](const Ghost& ghost) { return ghost.claim.lap_us; });
    return result;
  }

 private:
  bool is_endless() const { return laps_ == 0; }

  std::vector<TrialEntry> entries() const {
    std::vector<TrialEntry> entries;
    entries.reserve(past_.size() + trials_.size());
    for (const PastTrial& trial : past_) {
      entries.push_back(trial.entry);
    }
    for (const Trial& trial : trials_) {
      entries.push_back(trial.entry());
    }
    return entries;
  }

  std::vector<Placing> all_placings() const {
    const std::vector<TrialEntry> trials = entries();
    std::vector<Placing> placings;
    for (const auto& [standing, latest] : classify_trials(trials)) {
      placings.push_back(
          {trials[standing.entry].driver, standing, trials[latest].ticks, trials[latest].hash});
    }
    return placings;
  }

  Results results() const {
    return trial_results({venue_.track, venue_.models}, laps_, entries(), is_over());
  }

  /// A driver who returns in the same car goes on with its laps.
  bool join_endless(const Entrant& entrant) {
    retire_filler();
    const auto earlier = std::ranges::find_if(trials_, [&](const Trial& trial) {
      return trial.entrant().driver == entrant.driver && trial.entrant().car == entrant.car;
    });
    if (earlier != trials_.end()) {
      earlier->resume(entrant);
      return true;
    }
    if (trials_.size() >= max_seats && !free_a_place()) {
      return false;
    }
    trials_.emplace_back(*context_, venue_, laps_, entrant);
    return true;
  }

  void retire_filler() {
    const auto filler = std::ranges::find_if(
        trials_, [](const Trial& trial) { return trial.is_driving() && trial.entrant().yields; });
    if (filler != trials_.end() && is_filled()) {
      filler->stop(RaceStatus::retired);
    }
  }

  /// One that gave way. In a trial with laps, those that have stopped have had theirs.
  void recall_filler() {
    const auto filler = std::ranges::find_if(
        trials_, [](const Trial& trial) { return !trial.is_driving() && trial.entrant().yields; });
    if (is_endless() && filler != trials_.end() && !is_filled()) {
      filler->resume(filler->entrant());
    }
  }

  bool is_filled() const {
    return std::ranges::count_if(trials_, &Trial::is_driving) >=
           std::ssize(context_->settings.fillers);
  }

  /// That of the slowest who has left. If it ended a lap, the results still have it.
  bool free_a_place() {
    const auto slowest = std::ranges::max_element(trials_, {}, [](const Trial& trial) {
      return std::pair(!trial.is_driving(), best_or_worst(trial));
    });
    if (slowest->is_driving()) {
      return false;
    }
    if (const TrialEntry entry = slowest->entry(); !entry.laps.empty()) {
      const auto kept = entry.laps.first(std::min(entry.laps.size(), max_logged_laps - past_laps_));
      past_laps_ += kept.size();
      PastTrial& past =
          past_.emplace_back(PastTrial{entry, {kept.begin(), kept.end()}, slowest->ghost()});
      past.entry.laps = past.laps;
    }
    trials_.erase(slowest);
    return true;
  }

  Trial* trial_of(PeerId peer) {
    const auto found =
        std::ranges::find_if(trials_, [&](Trial& trial) { return trial.authority().serves(peer); });
    return found == trials_.end() ? nullptr : &*found;
  }

  Trial* trial_driven_by(PeerId peer) {
    Trial* trial = trial_of(peer);
    return trial != nullptr && trial->authority().seat_of(peer) ? trial : nullptr;
  }

  /// By best lap. Those who have none come last.
  std::vector<const Trial*> ranked() const {
    std::vector<const Trial*> ranked;
    ranked.reserve(trials_.size());
    for (const Trial& trial : trials_) {
      ranked.push_back(&trial);
    }
    std::ranges::stable_sort(ranked, {}, [](const Trial* trial) { return best_or_worst(*trial); });
    return ranked;
  }

  SessionContext* context_;
  Venue venue_;
  std::uint32_t laps_;
  std::list<Trial> trials_;  // Up to `max_seats`.
  std::list<PastTrial> past_;
  std::size_t past_laps_ = 0;
  bool has_news_ = false;
};

}  // namespace

std::unique_ptr<Session> start_time_trial(SessionContext& context, const Venue& venue,
                                          const RaceSettings& race,
                                          const std::vector<Entrant>& entrants) {
  return std::make_unique<TrialSession>(context, venue, race.laps, entrants);
}

}  // namespace chicane
