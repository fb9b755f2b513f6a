#include "shared/net/state_difference.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "shared/physics/world/state_fields.hpp"

namespace chicane {
namespace {

struct NamedNumber {
  std::string_view name;
  Bytes bits;
  std::string text;
};

template <class Item>
std::vector<NamedNumber> numbers_of(const Item& item) {
  std::vector<NamedNumber> numbers;
  for_each_number(item, [&]<class N>(std::string_view name, N number) {
    NamedNumber& named = numbers.emplace_back(NamedNumber{name});
    append_little_endian(named.bits, number);
    if constexpr (std::is_enum_v<N>) {
      named.text = fmt::format("{}", static_cast<std::underlying_type_t<N>>(number));
    } else {
      named.text = fmt::format("{}", number);
    }
  });
  return numbers;
}

/// With its index, if the field has several numbers.
std::string name_in(const std::vector<NamedNumber>& numbers, std::size_t at) {
  const std::string_view name = numbers[at].name;
  const auto same = [&](const NamedNumber& number) { return number.name == name; };
  if (std::count_if(numbers.begin(), numbers.end(), same) == 1) {
    return std::string(name);
  }
  const auto first = std::find_if(numbers.begin(), numbers.end(), same) - numbers.begin();
  return fmt::format("{}[{}]", name, at - static_cast<std::size_t>(first));
}

template <class Item>
std::optional<StateDifference> compare(std::string_view list, std::span<const Item> ours,
                                       std::span<const Item> theirs) {
  for (std::size_t item = 0; item < ours.size(); ++item) {
    const std::vector<NamedNumber> here = numbers_of(ours[item]);
    const std::vector<NamedNumber> there = numbers_of(theirs[item]);
    for (std::size_t i = 0; i < here.size(); ++i) {
      if (here[i].bits != there[i].bits) {
        return {
            {fmt::format("{}[{}].{}", list, item, name_in(here, i)), here[i].text, there[i].text}};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<StateDifference> first_difference(const WorldState& ours, const WorldState& theirs) {
  if (auto difference = compare<CarState>("cars", ours.cars, theirs.cars)) {
    return difference;
  }
  if (auto difference = compare<CarCondition>("conditions", ours.conditions, theirs.conditions)) {
    return difference;
  }
  if (ours.safety_car_tick != theirs.safety_car_tick) {
    return {{"safety_car_tick", std::to_string(ours.safety_car_tick),
             std::to_string(theirs.safety_car_tick)}};
  }
  const auto [here, there] = std::ranges::mismatch(ours.water, theirs.water);
  if (here != ours.water.end() && there != theirs.water.end()) {
    return {{fmt::format("water[{}]", here - ours.water.begin()), std::to_string(*here),
             std::to_string(*there)}};
  }
  if (ours.debris_made != theirs.debris_made) {
    return {{"debris_made", std::to_string(ours.debris_made), std::to_string(theirs.debris_made)}};
  }
  return compare<Debris>("debris", std::span(ours.debris).first(ours.debris_count()),
                         theirs.debris);
}

}  // namespace chicane
