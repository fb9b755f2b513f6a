#include "client/capi/local_scene.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/format.h>

#include "client/capi/boundary.hpp"
#include "client/capi/scene_endurance.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/physics/world/damage_names.hpp"

namespace chicane {
namespace {

constexpr double default_record_limit_s = 3600;

DamageMode damage_of(const chicane_scene_options& options) {
  const std::string damage = text_or(options.damage, name_of(DamageMode::full));
  const auto* named = std::ranges::find(damage_names, damage);
  if (named == damage_names.end()) {
    refuse(fail("`damage` is '{}'; expected off, visual or full", damage));
  }
  return static_cast<DamageMode>(named - damage_names.begin());
}

Skill skill_of(const chicane_scene_options& options) {
  const std::string name = text_or(options.skill, name_of(Skill::pro));
  if (const std::optional<Skill> skill = skill_named(name)) {
    return *skill;
  }
  refuse(fail("`skill` is '{}'; expected novice, amateur, pro, ace or mixed", name));
}

Tick record_limit_of(const chicane_scene_options& options) {
  constexpr Tick longest_s = max_duration_ticks / ticks_per_second;
  const double limit_s = options.record_limit_s;
  if (!(limit_s >= 0 && limit_s <= longest_s)) {
    refuse(fail("`record_limit_s` is {}; expected 0 to {}", limit_s, longest_s));
  }
  return static_cast<Tick>(
      std::ceil((limit_s == 0 ? default_record_limit_s : limit_s) * ticks_per_second));
}

void check_field(const LocalScene& scene) {
  if (scene.learners > max_seats) {
    refuse(fail("`learners` is {}; expected 1 to {}", scene.learners, max_seats));
  }
  if (scene.opponents > max_seats - scene.learners) {
    refuse(fail("`opponents` is {}; expected 0 to {}, since a world has {} seats", scene.opponents,
                max_seats - scene.learners, max_seats));
  }
  if (scene.race_rules && scene.laps > max_race_laps) {
    refuse(fail("`laps` is {}; expected at most {} in a race", scene.laps, max_race_laps));
  }
}

std::vector<std::string> car_names_of(const chicane_scene_options& options, std::uint32_t seats) {
  if (options.car_count == 0) {
    return {text_or(options.car, default_car_name)};
  }
  if (options.car != nullptr) {
    refuse(fail("`car` and `cars` are both set; expected only one"));
  }
  if (options.car_count > std::min(seats, max_models)) {
    refuse(fail("a world has {} kinds of car; expected at most {}, and one for each seat at most",
                options.car_count, std::min(seats, max_models)));
  }
  if (options.cars == nullptr ||
      std::count(options.cars, options.cars + options.car_count, nullptr) > 0) {
    refuse(fail("`cars` is or holds NULL, but its count is {}", options.car_count));
  }
  return {options.cars, options.cars + options.car_count};
}

Venue load_venue(const chicane_scene_options& options, std::uint32_t seats) {
  ContentOptions content{.track = text_or(options.track, default_track_name),
                         .track_options = {.circuit = text_or(options.circuit)}};
  if (const double width_m = options.track_width_m; width_m != 0) {
    if (!(width_m >= min_road_width_m && width_m <= max_road_width_m)) {
      refuse(fail("`track_width_m` is {}; expected {} to {}", width_m, min_road_width_m,
                  max_road_width_m));
    }
    content.track_options.width_m = width_m;
  }
  const std::vector<std::string> cars = car_names_of(options, seats);
  Venue venue{.track = require(resolve_track(content), CHICANE_BAD_FILE)};
  for (const std::string& car : cars) {
    content.car = car;
    venue.models.push_back(require(resolve_car(content), CHICANE_BAD_FILE));
  }
  return venue;
}

void plan_opponents(LocalScene& scene) {
  scene.plans.resize(scene.venue.models.size());
  for (std::uint32_t seat = scene.learners; seat < scene.seats(); ++seat) {
    const std::uint8_t model = scene.model_in(seat);
    if (!scene.plans[model]) {
      scene.plans[model] =
          plan_driving(*scene.venue.track, *scene.venue.models[model], scene.skill);
    }
  }
}

std::vector<SceneTrait> traits_of(const LocalScene& scene) {
  std::string cars;
  for (const auto& model : scene.venue.models) {
    cars += format_hex(car_id(model->spec()));
  }
  return {{"track", format_hex(track_id(scene.venue.track->spec()))},
          {"car", cars},
          {"learners", fmt::to_string(scene.learners)},
          {"opponents", fmt::to_string(scene.opponents)},
          {"skill", std::string(name_of(scene.skill))},
          {"damage", std::string(name_of(scene.damage))},
          {"race_rules", fmt::to_string(scene.race_rules)},
          {"laps", fmt::to_string(scene.laps)},
          {"range_angles_rad", fmt::to_string(fmt::join(scene.sensors.range_angles_rad(), " "))},
          {"road_ahead_m", fmt::to_string(fmt::join(scene.sensors.road_ahead_m(), " "))}};
}

}  // namespace

std::shared_ptr<const LocalScene> load_local_scene(const chicane_scene_options& options) {
  LocalScene scene{.layout = ApiLayout(options.api_version),
                   .damage = damage_of(options),
                   .learners = std::max(options.learners, 1U),
                   .opponents = options.opponents,
                   .skill = skill_of(options),
                   .race_rules = options.race_rules != 0,
                   .laps = options.laps,
                   .record_limit_ticks = record_limit_of(options),
                   .sensors = SensorSet::make(options.sensors)};
  check_field(scene);
  scene.venue = load_venue(options, scene.seats());
  add_endurance(options, scene);
  scene.survey = std::make_unique<RoadSurvey>(*scene.venue.track);
  plan_opponents(scene);
  scene.traits = traits_of(scene);
  std::ranges::move(endurance_traits_of(scene), std::back_inserter(scene.traits));
  return std::make_shared<LocalScene>(std::move(scene));
}

Status check_fit(const LocalScene& scene, std::span<const SceneTrait> traits) {
  for (const SceneTrait& own : scene.traits) {
    const auto other = std::ranges::find(traits, own.option, &SceneTrait::option);
    if (other == traits.end() || other->value != own.value) {
      return fail("is of another scene, whose `{}` differs", own.option);
    }
  }
  return {};
}

}  // namespace chicane
