#include "shared/bots/driver/mirrors.hpp"

namespace chicane {
namespace {

/// How far back the driver takes notice.
constexpr float notice_s = 1.2F;
constexpr float least_notice_m = 30;

/// It is up to a second old, which is far less than half a lap.
std::optional<float> lead_in_race_m(const Situation& now, const Race* race, std::size_t seat) {
  if (race == nullptr || race->settings().kind != SessionKind::race) {
    return std::nullopt;
  }
  const Standing* own = race->entry_in(static_cast<std::uint32_t>(now.world.seat_of(now.car)));
  const Standing* other = race->entry_in(static_cast<std::uint32_t>(seat));
  if (own == nullptr || other == nullptr || own->status != RaceStatus::racing ||
      other->status != RaceStatus::racing) {
    return std::nullopt;
  }
  return static_cast<float>(other->distance_m - own->distance_m);
}

}  // namespace

Pursuers Mirrors::look(const Situation& now, const Race* race) {
  const Track& track = now.world.track();
  const float notice_m = max(now.speed_mps * notice_s, least_notice_m);
  Pursuers pursuers;
  for (std::size_t seat = 0; seat < now.world.state.cars.size(); ++seat) {
    const CarState& other = now.world.state.cars[seat];
    float& lead_m = leads_m_[seat];
    if (&other == &now.car || !other.is(CarFlag::present)) {
      lead_m = 0;
      continue;
    }
    const float gap_m = station_gap_m(track, now.car.place.station_m, other.place.station_m);
    // No car gains half a lap between two surveys.
    const auto laps_in = [&](float with_laps_m) {
      const float gained = (with_laps_m - gap_m) / track.length_m();
      return gained - centred_fraction(gained);
    };
    lead_m = gap_m + laps_in(lead_m) * track.length_m();
    if (gap_m < -notice_m || gap_m > now.spec().chassis.length_m) {
      continue;
    }
    const float laps = laps_in(lead_in_race_m(now, race, seat).value_or(lead_m));
    if (laps < 0 || is_behind_pit_wall(now.world, other)) {
      continue;
    }
    const Rival rival = observe_rival(now, other, gap_m);
    std::optional<Rival>& nearest = laps > 0 ? pursuers.lapper : pursuers.attacker;
    if (!rival.is_standing() && !rival.is_sideways && (!nearest || rival.gap_m > nearest->gap_m)) {
      nearest = rival;
    }
  }
  return pursuers;
}

}  // namespace chicane
