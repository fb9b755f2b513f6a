// Every number of the state, in the order in which it is hashed and stored. That is also the order
// in memory, with no padding, so a little-endian machine hashes the state as it lies.
#pragma once

#include <algorithm>
#include <concepts>
#include <string_view>

#include "shared/base/bytes.hpp"
#include "shared/physics/world/world_state.hpp"

namespace chicane {

/// Calls `visit(name, number)` for each number in a field.
template <class Field, class Visit>
void for_each_number(std::string_view name, Field& field, Visit& visit) {
  if constexpr (Number<std::remove_const_t<Field>>) {
    visit(name, field);
  } else if constexpr (requires { field.size(); }) {
    for (auto& element : field) {
      for_each_number(name, element, visit);
    }
  } else {
    if constexpr (requires { field.w; }) {
      for_each_number(name, field.w, visit);
    }
    for_each_number(name, field.x, visit);
    for_each_number(name, field.y, visit);
    if constexpr (requires { field.z; }) {
      for_each_number(name, field.z, visit);
    }
  }
}

template <class Car, class Visit>
  requires std::same_as<const Car, const CarState>
void for_each_number(Car& car, Visit visit) {
  const auto field = [&](std::string_view name, auto& value) {
    for_each_number(name, value, visit);
  };
  field("position_m", car.body.position_m);
  field("orientation", car.body.orientation);
  field("velocity_mps", car.body.velocity_mps);
  field("spin_radps", car.body.spin_radps);
  field("wheels.spin_radps", car.wheels.spin_radps);
  field("wheels.compression_m", car.wheels.compression_m);
  field("wheels.load_n", car.wheels.load_n);
  field("wheels.stretch", car.wheels.stretch);
  field("wheels.slip", car.wheels.slip);
  field("wheels.friction", car.wheels.friction);
  field("wheels.temperature_c", car.wheels.temperature_c);
  field("wheel_segments", car.wheel_segments);
  field("segment", car.place.segment);
  field("station_m", car.place.station_m);
  field("offset_m", car.place.offset_m);
  field("steer_rad", car.steer_rad);
  field("engine_radps", car.engine_radps);
  field("gear", car.gear);
  field("clutch_open_s", car.clutch_open_s);
  field("boost_j", car.boost_j);
  field("wake", car.wake);
  field("buttons", car.buttons);
  field("flags", car.flags);
  field("model", car.model);
  field("damage.corner_m", car.damage.corner_m);
  field("damage.front_m", car.damage.front_m);
  field("damage.rear_m", car.damage.rear_m);
  field("damage.left_m", car.damage.left_m);
  field("damage.right_m", car.damage.right_m);
  field("damage.lost_parts", car.damage.lost_parts);
  field("damaged", car.damaged);
}

template <class Condition, class Visit>
  requires std::same_as<const Condition, const CarCondition>
void for_each_number(Condition& condition, Visit visit) {
  const auto field = [&](std::string_view name, auto& value) {
    for_each_number(name, value, visit);
  };
  field("grip", condition.grip);
  field("wear", condition.wear);
  field("ballast_kg", condition.ballast_kg);
  field("fuel_kg", condition.fuel_kg);
  field("owed_kg", condition.owed_kg);
  field("burnt_kg", condition.burnt_kg);
  field("driven_m", condition.driven_m);
  field("wetness", condition.wetness);
  field("compound", condition.compound);
  field("pit_phase", condition.pit_phase);
  field("intangible", condition.intangible);
  field("out_of_fuel", condition.out_of_fuel);
  field("service_ticks", condition.service_ticks);
  field("service", condition.service);
}

template <class Piece, class Visit>
  requires std::same_as<const Piece, const Debris>
void for_each_number(Piece& piece, Visit visit) {
  const auto field = [&](std::string_view name, auto& value) {
    for_each_number(name, value, visit);
  };
  field("position_m", piece.position_m);
  field("velocity_mps", piece.velocity_mps);
  field("segment", piece.segment);
  field("seat", piece.seat);
  field("moving", piece.moving);
  field("part", piece.part);
}

template <class Level, class Visit>
  requires std::same_as<const Level, const std::uint16_t>
void for_each_number(Level& patch, Visit visit) {
  visit("level", patch);
}

/// Cars, conditions, debris or water, in little-endian order.
template <class T>
[[gnu::flatten]] Bytes state_bytes(std::span<const T> items) {
  Bytes bytes(items.size_bytes());
  std::uint8_t* next = bytes.data();
  for (const T& item : items) {
    for_each_number(item, [&](std::string_view /*name*/, auto number) {
      next = std::ranges::copy(to_little_endian(number), next).out;
    });
  }
  return bytes;
}

}  // namespace chicane
