#include "shared/physics/world/snapshot.hpp"

#include <algorithm>
#include <utility>

#include "schemas/snapshot_generated.h"
#include "shared/base/flat_buffers.hpp"
#include "shared/physics/endurance/water.hpp"
#include "shared/physics/world/state_fields.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_snapshot_bytes =
    max_seats * (sizeof(CarState) + sizeof(CarCondition)) + max_debris * sizeof(Debris) +
    sizeof(std::uint16_t) * max_water_rows * water_columns + 256;

/// Far beyond what any run reaches, and far short of what could overflow a float in a step.
double largest_value(std::string_view name) {
  if (name == "boost_j" || name == "wheels.load_n" || name == "station_m" || name == "driven_m" ||
      name == "burnt_kg") {
    return 1e8;
  }
  if (name == "position_m" || name == "offset_m" || name == "engine_radps" ||
      name == "wheels.spin_radps" || name == "velocity_mps" || name == "ballast_kg") {
    return 1e6;
  }
  if (name.starts_with("damage") || name == "wake" || name == "steer_rad") {
    return 1.2;
  }
  return name == "spin_radps" ? max_spin_radps : 1e3;
}

struct NumberLimit {
  std::string_view name;
  double largest;
};

/// For each number of a T, in order.
template <class T>
std::vector<NumberLimit> limits_of() {
  std::vector<NumberLimit> limits;
  const T item{};
  for_each_number(item, [&](std::string_view name, auto /*number*/) {
    limits.push_back({name, largest_value(name)});
  });
  return limits;
}

template <class T>
Status read_items(const ByteField& stored, std::span<T> items, std::string_view what) {
  ByteView bytes(stored.data(), stored.size());
  if (bytes.size() != items.size_bytes()) {
    return fail("the snapshot has {} bytes of {}; expected {}", bytes.size(), what,
                items.size_bytes());
  }
  const std::vector<NumberLimit> limits = limits_of<T>();
  const NumberLimit* exceeded = nullptr;
  for (T& item : items) {
    const NumberLimit* limit = limits.data();
    for_each_number(item, [&]<class N>(std::string_view /*name*/, N& number) {
      number = from_little_endian<N>(bytes);
      bytes = bytes.subspan(sizeof(N));
      if constexpr (std::is_floating_point_v<N>) {
        exceeded = abs(number) <= limit->largest ? exceeded : limit;
      }
      ++limit;
    });
  }
  if (exceeded != nullptr) {
    return fail("the snapshot's {} have an impossible {}", what, exceeded->name);
  }
  return {};
}

bool fits(const Scene& scene, const CarState& car) {
  const Track& track = *scene.track;
  if (!car.is(CarFlag::present)) {
    return state_bytes(std::span(&car, 1)) == state_bytes<CarState>(std::array{CarState{}});
  }
  return car.model < scene.models.size() && car.gear >= -1 &&
         std::cmp_less_equal(car.gear, scene.models[car.model]->spec().gearbox.ratios.size()) &&
         std::max(std::ranges::max(car.wheel_segments), car.place.segment) <
             track.segment_count() &&
         car.place.station_m >= 0 && car.place.station_m < track.length_m() &&
         abs(length(car.body.orientation) - 1) < 1e-2F;
}

bool fits(const Scene& scene, const Debris& piece) {
  return piece.segment < scene.track->segment_count() && piece.seat < scene.settings.seats &&
         static_cast<std::uint32_t>(piece.part) < part_count;
}

/// The state has its cars, and they fit the scene.
Status read_conditions(const Scene& scene, const ByteField* stored, WorldState& state) {
  if ((stored != nullptr) != state.stores_conditions()) {
    return fail("the snapshot does not have the records of physics revision {}", state.revision);
  }
  if (stored == nullptr) {
    return {};
  }
  CHICANE_TRY(read_items(*stored, std::span(state.conditions), "conditions"));
  for (std::size_t seat = 0; seat < state.cars.size(); ++seat) {
    const CarModel& model = *scene.models[state.cars[seat].model];
    CHICANE_TRY(within("the snapshot", check_condition(model, state.conditions[seat])));
  }
  return {};
}

Status read_water(const Scene& scene, const ByteField* stored, WorldState& state) {
  state.water.resize(water_patches(scene));
  if (stored == nullptr) {
    return state.water.empty() ? Status() : fail("the snapshot has no water, but there is rain");
  }
  return read_items(*stored, std::span(state.water), "water");
}

/// The rules rely on this, and the step would never end a state that its session lacks.
Status check_features(const WorldSettings& settings, const WorldState& state) {
  const std::optional<Endurance>& endurance = settings.endurance;
  const auto is_pitting = [](const CarCondition& condition) {
    return condition.pit_phase != PitPhase::on_track || condition.intangible != 0;
  };
  if (!(endurance && endurance->pit_lane) && std::ranges::any_of(state.conditions, is_pitting)) {
    return fail("the snapshot has a car in the pits, but the session has no pit lane");
  }
  if (!(endurance && endurance->flags) && state.safety_car_tick != 0) {
    return fail("the snapshot has a safety car, but the session has no flags");
  }
  return {};
}

}  // namespace

Bytes save_snapshot(const WorldState& state) {
  const Bytes cars = state_bytes(std::span(state.cars));
  const Bytes debris = state_bytes(std::span(state.debris).first(state.debris_count()));
  const Bytes conditions =
      state.stores_conditions() ? state_bytes(std::span(state.conditions)) : Bytes();
  const Bytes water = state_bytes(std::span(state.water));
  Builder builder;
  const auto root =
      schema::CreateSnapshotDirect(builder, state.revision, state.tick, &cars, state.debris_made,
                                   &debris, conditions.empty() ? nullptr : &conditions,
                                   state.safety_car_tick, water.empty() ? nullptr : &water);
  return finish_buffer(builder, root, schema::SnapshotIdentifier());
}

Result<WorldState> load_snapshot(const Scene& scene, ByteView bytes) {
  if (bytes.size() > max_snapshot_bytes) {
    return fail("the snapshot has {} bytes; expected at most {}", bytes.size(), max_snapshot_bytes);
  }
  const Bytes aligned(bytes.begin(), bytes.end());
  const auto* stored = verified_root<schema::Snapshot>(aligned, schema::SnapshotIdentifier());
  if (stored == nullptr) {
    return fail("the snapshot is damaged");
  }
  if (stored->physics_revision() != scene.settings.revision) {
    return fail("the snapshot is of physics revision {}; expected {}", stored->physics_revision(),
                scene.settings.revision);
  }

  WorldState state{.tick = stored->tick(),
                   .cars = std::vector<CarState>(scene.settings.seats),
                   .conditions = std::vector<CarCondition>(scene.settings.seats),
                   .revision = scene.settings.revision,
                   .debris_made = stored->debris_made()};
  const std::span<Debris> debris = std::span(state.debris).first(state.debris_count());
  CHICANE_TRY(read_items(*stored->cars(), std::span(state.cars), "cars"));
  CHICANE_TRY(read_items(*stored->debris(), debris, "debris"));
  const auto fitting = [&](const auto& item) { return fits(scene, item); };
  if (!std::ranges::all_of(state.cars, fitting) || !std::ranges::all_of(debris, fitting)) {
    return fail("the snapshot does not fit this track and these cars");
  }
  CHICANE_TRY(read_conditions(scene, stored->conditions(), state));
  CHICANE_TRY(read_water(scene, stored->water(), state));
  state.safety_car_tick = state.stores_conditions() ? stored->safety_car_tick() : 0;
  CHICANE_TRY(check_features(scene.settings, state));
  return state;
}

}  // namespace chicane
