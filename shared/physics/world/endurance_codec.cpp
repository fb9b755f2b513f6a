#include "shared/physics/world/endurance_codec.hpp"

#include <algorithm>
#include <vector>

#include "schemas/endurance_generated.h"
#include "shared/base/flat_buffers.hpp"

namespace chicane {

namespace stored = schema::endurance;

Bytes encode_endurance(const Endurance& endurance) {
  Builder builder;
  const std::vector<float> tanks_kg(endurance.tanks_kg.begin(), endurance.tanks_kg.end());
  std::vector<flatbuffers::Offset<stored::Compound>> compounds;
  compounds.reserve(endurance.compounds.size());
  for (const auto& [dry_grip, wet_grip, wear] : endurance.compounds) {
    compounds.push_back(stored::CreateCompound(builder, dry_grip, wet_grip, wear));
  }
  std::vector<flatbuffers::Offset<stored::RainPoint>> forecast;
  for (const auto& [at_s, rain] : endurance.forecast.points()) {
    forecast.push_back(stored::CreateRainPoint(builder, at_s, rain));
  }
  flatbuffers::Offset<stored::PitLane> pit_lane;
  if (const std::optional<PitLaneSpec>& lane = endurance.pit_lane) {
    pit_lane =
        stored::CreatePitLane(builder, lane->on_left, lane->entry_m, lane->exit_m, lane->limit_kph);
  }
  return finish_buffer(builder, stored::CreateEnduranceDirect(
                                    builder, endurance.fuel_rate, endurance.wear_rate, &tanks_kg,
                                    &compounds, &forecast, pit_lane, endurance.stops,
                                    endurance.flags, endurance.safety_car_kph));
}

Result<Endurance> decode_endurance(ByteView bytes) {
  const Bytes aligned(bytes.begin(), bytes.end());
  const auto* table = verified_root<stored::Endurance>(aligned);
  if (table == nullptr || table->tanks_kg()->size() != max_models ||
      table->compounds()->size() != compound_names.size() ||
      table->forecast()->size() > max_forecast_points) {
    return fail("the record of fuel, tyres, rain and the pit lane is malformed");
  }
  Endurance endurance{.fuel_rate = table->fuel_rate(),
                      .wear_rate = table->wear_rate(),
                      .safety_car_kph = table->safety_car_kph(),
                      .stops = table->stops(),
                      .flags = table->flags()};
  std::copy(table->tanks_kg()->begin(), table->tanks_kg()->end(), endurance.tanks_kg.begin());
  std::size_t index = 0;
  for (const stored::Compound* compound : *table->compounds()) {
    endurance.compounds[index++] = {compound->dry_grip(), compound->wet_grip(), compound->wear()};
  }
  for (const stored::RainPoint* point : *table->forecast()) {
    endurance.forecast.room[endurance.forecast.count++] = {point->at_s(), point->rain()};
  }
  if (const stored::PitLane* lane = table->pit_lane()) {
    endurance.pit_lane = {lane->on_left(), lane->entry_m(), lane->exit_m(), lane->limit_kph()};
  }
  CHICANE_TRY(check(endurance));
  return endurance;
}

}  // namespace chicane
