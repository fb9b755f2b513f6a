// With AVX-512 on, GCC 12 takes its own intrinsics for uninitialised reads (its bug 105593).
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#define XXH_INLINE_ALL
#define XXH_NO_INLINE_HINTS 1  // Its hints would keep the hash of half a car out of line.
#include <xxhash.h>
#pragma GCC diagnostic pop

#include "shared/base/assert.hpp"
#include "shared/physics/endurance/water.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/physics/world/state_fields.hpp"

namespace chicane {
namespace {

static_assert(sizeof(CarState) == 328 && sizeof(Debris) == 48,
              "Revision 1 hashes and stores exactly these bytes, so a car's new state belongs in "
              "CarCondition.");

static_assert(sizeof(CarCondition) == 64, "It is hashed as it lies, so it must have no padding.");

using Word = std::array<std::uint8_t, 8>;

/// Calls `use` with the items' bytes in little-endian order.
template <class T, class Use>
void with_bytes(std::span<const T> items, Use use) {
  if constexpr (std::endian::native == std::endian::little) {
    use(ByteView(reinterpret_cast<const std::uint8_t*>(items.data()), items.size_bytes()));
  } else {
    use(ByteView(state_bytes(items)));
  }
}

/// Out of line, because only a length that is known when compiling gains from inlining.
[[gnu::noinline, gnu::flatten]] std::uint64_t hash_bytes(const void* bytes, std::size_t count) {
  return XXH3_64bits(bytes, count);
}

template <class T>
std::uint64_t hash_items(std::span<const T> items) {
  std::uint64_t hash = 0;
  with_bytes(items, [&](ByteView bytes) { hash = hash_bytes(bytes.data(), bytes.size()); });
  return hash;
}

/// Of one row, and of the next at the next tick. So a chain of hashes soon covers all the water.
std::uint64_t water_hash(std::span<const std::uint16_t> water, Tick tick) {
  const auto first = static_cast<std::size_t>(tick % max_water_rows) * water_columns;
  return first < water.size() ? hash_items(water.subspan(first, water_columns)) : 0;
}

}  // namespace

[[gnu::flatten]] std::uint64_t state_hash(const WorldState& state, std::uint64_t previous) {
  // Over 240 bytes, XXH3 takes a path whose set-up costs more than a whole car.
  constexpr std::size_t half_car = sizeof(CarState) / 2;

  CHICANE_ASSERT(state.cars.size() <= max_seats);
  std::array<Word, 8 + 2 * max_seats> words;
  std::size_t count = 0;
  const auto add = [&](std::uint64_t word) { words[count++] = to_little_endian(word); };
  add(previous);
  add(state.tick);
  add(state.debris_made);
  add(hash_items(std::span(state.debris).first(state.debris_count())));
  with_bytes(std::span(state.cars), [&](ByteView bytes) {
    for (std::size_t first = 0; first < bytes.size(); first += half_car) {
      add(XXH3_64bits(&bytes[first], half_car));
    }
  });
  if (state.stores_conditions()) {
    add(hash_items(std::span(state.conditions)));
    add(state.safety_car_tick);
    add(water_hash(state.water, state.tick));
  }
  return hash_bytes(words.data(), count * sizeof(Word));
}

}  // namespace chicane
