#include "shared/bots/driver/skill.hpp"

#include <algorithm>

#include "shared/base/random.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/math/functions.hpp"

namespace chicane {
namespace {

constexpr Talent least_talent{.pace = 0.82F, .throttle = 0.75F, .headway_s = 0.45F};
constexpr Talent most_talent{.pace = 1, .throttle = 1, .headway_s = 0.18F};

/// Drivers of one level differ by this much in their pace, which is what makes them pass each
/// other.
constexpr float pace_spread = 0.03F;
constexpr float ace_pace_spread = 0.004F;

/// How far drivers lean, over how far a pro does.
constexpr float novice_leaning = 1.6F;
constexpr float ace_leaning = 0.6F;

Leanings draw_leanings(Random& random, float scale) {
  const auto within = [&](float most) { return random.between(-most, most) * scale; };
  constexpr std::array slicks{Compound::soft, Compound::medium, Compound::hard};
  return {.favourite = slicks[random.below(slicks.size())],
          .fondness = random.between(0.005F, 0.015F) * scale,
          .stop_cost = 1 + within(0.3F),
          .wear = 1 + within(0.12F),
          .wetness = 1 + within(0.12F)};
}

}  // namespace

std::optional<Skill> skill_named(std::string_view name) {
  const auto found = std::ranges::find(skill_names, name);
  if (found == skill_names.end()) {
    return std::nullopt;
  }
  return static_cast<Skill>(found - skill_names.begin());
}

Talent draw_talent(Skill skill, std::uint64_t seed) {
  const FloatEnvironment ieee;
  Random random(seed);
  if (skill == Skill::ace) {
    return {random.between(1 - ace_pace_spread, 1), most_talent.throttle, most_talent.headway_s,
            true, draw_leanings(random, ace_leaning)};
  }
  const float form = random.between(1 - pace_spread, 1);
  const float level = skill == Skill::mixed
                          ? random.between(0, 1)
                          : static_cast<float>(skill) / static_cast<float>(Skill::pro);
  const auto blend = [&](float Talent::* field) {
    return lerp(least_talent.*field, most_talent.*field, level);
  };
  return {form * blend(&Talent::pace), blend(&Talent::throttle), blend(&Talent::headway_s), false,
          draw_leanings(random, lerp(novice_leaning, 1.0F, level))};
}

}  // namespace chicane
