#include "shared/bots/driver/mirrors.hpp"

namespace chicane {
namespace {

/// How far back the driver takes notice.
constexpr float notice_s = 1.2F;
constexpr float least_notice_m = 30;

}  // namespace

Pursuers Mirrors::look(const Situation& now) {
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
    const float gained = (lead_m - gap_m) / track.length_m();
    const float laps = gained - centred_fraction(gained);
    lead_m = gap_m + laps * track.length_m();
    if (laps < 0 || gap_m < -notice_m || gap_m > now.spec().chassis.length_m) {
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
