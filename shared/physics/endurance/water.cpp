#include "shared/physics/endurance/water.hpp"

#include <algorithm>

#include "shared/physics/endurance/weather.hpp"
#include "shared/physics/math/float_environment.hpp"

namespace chicane {
namespace {

constexpr float shortest_row_m = 16;
constexpr std::uint32_t road_columns = water_columns - 2;

/// One side of a car throws aside this share of the loose water, from a strip of this width.
constexpr float swept_share = 0.035F;
constexpr float swept_width_m = 1;

/// The weather visits this many rows at once, and each row once in `max_water_rows` ticks.
constexpr std::uint32_t weathered_rows = 16;
constexpr float weathered_s = float{max_water_rows} / ticks_per_second;

/// From the middle of the first patch, in patches.
struct GridPoint {
  std::uint32_t index;
  float beyond;  // From 0 to 1: how far towards the next.
};

/// The road's edges, as distances from the centre line.
struct RoadEdges {
  float left_m;
  float right_m;

  float column_m() const { return (left_m + right_m) / road_columns; }
};

/// Rounds a number from 0 to `soaked`. The standard's rounding is in libm.
std::uint16_t nearest(float level) {
  return static_cast<std::uint16_t>(level - centred_fraction(level));
}

std::uint16_t level_of(float wetness) {
  return nearest(saturate(wetness) * soaked);
}

std::uint32_t rows_of(const World& world) {
  return static_cast<std::uint32_t>(world.state.water.size() / water_columns);
}

GridPoint row_at(const World& world, float station_m) {
  const std::uint32_t rows = rows_of(world);
  // A lap is added, so that the first half of the first row follows the last.
  const float laps = 1 + saturate(station_m / world.track().length_m());
  const float row = laps * static_cast<float>(rows) - 0.5F;
  const auto index = static_cast<std::uint32_t>(row);
  return {index % rows, row - static_cast<float>(index)};
}

GridPoint column_at(const RoadEdges& road, float offset_m) {
  const float column =
      clamp((offset_m + road.right_m) / road.column_m() + 0.5F, 0, water_columns - 1);
  const std::uint32_t index = std::min(static_cast<std::uint32_t>(column), road_columns);
  return {index, column - static_cast<float>(index)};
}

RoadEdges road_at(const Track& track, const TrackPoint& place) {
  const TrackSegment& segment = track.segment(place.segment);
  const float share = saturate((place.station_m - segment.station_m) / segment.length_m);
  return {segment.left_road_m + segment.left_road_change_m * share,
          segment.right_road_m + segment.right_road_change_m * share};
}

/// Of its left wheels and of its right, as if it pointed along the road.
std::array<float, 2> wheel_offsets_m(const World& world, const CarState& car) {
  const float half_track_m = world.model_of(car).spec().rear.track_m / 2;
  return {car.place.offset_m + half_track_m, car.place.offset_m - half_track_m};
}

std::uint32_t next_row(const World& world, std::uint32_t row) {
  return row + 1 == rows_of(world) ? 0 : row + 1;
}

float wetness_between(const World& world, GridPoint row, GridPoint column) {
  const auto level_in = [&](std::uint32_t index) {
    const std::uint16_t* pair = &world.state.water[index * water_columns + column.index];
    return lerp<float>(pair[0], pair[1], column.beyond);
  };
  const float level = lerp(level_in(row.index), level_in(next_row(world, row.index)), row.beyond);
  return saturate(level / soaked);
}

}  // namespace

std::size_t water_patches(const Scene& scene) {
  if (!scene.settings.endurance || !scene.settings.endurance->has_rain()) {
    return 0;
  }
  const float rows = clamp(scene.track->length_m() / shortest_row_m, 1, max_water_rows);
  return static_cast<std::size_t>(rows) * water_columns;
}

void lay_water(World& world) {
  const FloatEnvironment environment;
  world.state.water.assign(water_patches(world.scene), level_of(steady_wetness(rain_now(world))));
}

float wetness_at(const World& world, float station_m, float offset_m) {
  if (world.state.water.empty()) {
    return 0;
  }
  const float length_m = world.track().length_m();
  const float from_line_m = centred_fraction(station_m / length_m) * length_m;
  const CrossSection section = section_at(world.track(), station_m);
  return wetness_between(world, row_at(world, from_line_m + (from_line_m < 0 ? length_m : 0)),
                         column_at({section.left.road_m, section.right.road_m}, offset_m));
}

float verge_wetness(const World& world) {
  return world.state.water.empty() ? 0 : static_cast<float>(world.state.water.front()) / soaked;
}

std::array<float, 2> wetness_under(const World& world, const CarState& car) {
  if (world.state.water.empty()) {
    return {};
  }
  const GridPoint row = row_at(world, car.place.station_m);
  const RoadEdges road = road_at(world.track(), car.place);
  const auto [left_m, right_m] = wheel_offsets_m(world, car);
  return {wetness_between(world, row, column_at(road, left_m)),
          wetness_between(world, row, column_at(road, right_m))};
}

void sweep_water(World& world, const CarState& car, float distance_m) {
  const std::uint16_t steady = level_of(steady_wetness(rain_now(world)));
  const GridPoint along = row_at(world, car.place.station_m);
  const std::uint32_t row = along.beyond < 0.5F ? along.index : next_row(world, along.index);
  const RoadEdges road = road_at(world.track(), car.place);
  const float row_m = world.track().length_m() / static_cast<float>(rows_of(world));
  const float share =
      saturate(swept_share * swept_width_m * distance_m / (road.column_m() * row_m));

  const auto sweep = [&](std::uint32_t column, float weight) {
    std::uint16_t& level = world.state.water[row * water_columns + column];
    if (column >= 1 && column <= road_columns && level > steady) {
      level -= nearest(static_cast<float>(level - steady) * share * weight);
    }
  };
  for (const float offset_m : wheel_offsets_m(world, car)) {
    const GridPoint column = column_at(road, offset_m);
    sweep(column.index, 1 - column.beyond);
    sweep(column.index + 1, column.beyond);
  }
}

void weather_road(World& world) {
  // `wetness_after` in whole numbers. The rain's gain is rounded up, so that it gets there.
  constexpr float wetting = weathered_s / (wetting_s + weathered_s / 2);
  constexpr auto gain_in_65536 = static_cast<std::uint32_t>(wetting * 65536);
  constexpr auto loss = static_cast<std::uint32_t>(soaked * weathered_s / drying_s);

  const auto first = static_cast<std::uint32_t>(world.state.tick % max_water_rows);
  if (first % weathered_rows != 0 || first >= rows_of(world) ||
      world.state.tick < world.scene.settings.start_tick) {
    return;
  }
  const std::size_t rows = std::min(weathered_rows, rows_of(world) - first);
  const std::uint32_t steady = level_of(steady_wetness(rain_now(world)));
  for (std::uint16_t& level :
       std::span(world.state.water)
           .subspan(std::size_t{first} * water_columns, rows * water_columns)) {
    const std::uint32_t lacking = steady - std::min<std::uint32_t>(level, steady);
    const std::uint32_t spare = std::max<std::uint32_t>(level, steady) - steady;
    level = static_cast<std::uint16_t>(level + (lacking * gain_in_65536 + 65535) / 65536 -
                                       std::min(spare, loss));
  }
}

}  // namespace chicane
