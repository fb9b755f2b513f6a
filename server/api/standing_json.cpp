#include "server/api/standing_json.hpp"

#include "shared/cli/lap_text.hpp"

namespace chicane {
namespace {

Json last_lap_json(const Lap& lap) {
  return {{"lap_s", to_seconds(lap.time_us)},
          {"sectors_s", sectors_json(lap.sector_us)},
          {"valid", lap.valid}};
}

Json current_lap_json(const LapUnderWay& lap, Tick now) {
  return {{"lap_s", to_seconds(time_at(now) - lap.start_us)},
          {"sectors_s", sectors_json(std::span(lap.sector_us).first(lap.sector))},
          {"valid", lap.valid}};
}

}  // namespace

Json standings_json(std::span<const Placing> placings, const RoomSettings& room, SessionKind kind) {
  Json standings = Json::array();
  for (const auto& [driver, car, ticks, hash] : placings) {
    Json row = standing_json(standings.size() + 1, driver, car);
    row["car"] = room.cars[car.model]->spec().name;
    row["distance_m"] = car.distance_m;
    row["last_lap"] = car.last_lap ? last_lap_json(*car.last_lap) : Json();
    row["current_lap"] = car.current_lap ? current_lap_json(*car.current_lap, ticks) : Json();
    const Gap gap = gap_to_winner(kind, car, placings.front().standing);
    row["gap_s"] = gap.time_us ? Json(to_seconds(*gap.time_us)) : Json();
    row["wrong_way"] = car.wrong_way;
    row["stops"] = car.stops;
    row["stops_owed"] = car.stops_owed;
    row["compound"] = car.compound == Compound::none ? Json() : Json(name_of(car.compound));
    row["in_pits"] = car.in_pits;
    row["drive_throughs"] = car.drive_throughs;
    row["ticks"] = ticks;
    row["final_hash"] = format_hash(hash);
    standings.push_back(std::move(row));
  }
  return standings;
}

}  // namespace chicane
