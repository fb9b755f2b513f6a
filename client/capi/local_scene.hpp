// What the local worlds of one scene share. The learners have the first seats, and built-in drivers
// the rest.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/capi/api_layout.hpp"
#include "client/capi/conversions.hpp"
#include "shared/bots/driver/driver.hpp"
#include "shared/race/heat.hpp"

namespace chicane {

/// An option that decides how an episode goes, with content in place of a file's name.
struct SceneTrait {
  std::string option;
  std::string value;
};

struct LocalScene {
  ApiLayout layout;
  Venue venue;  // Its track has the pit lane, if there is one.
  DamageMode damage = DamageMode::full;
  std::uint32_t learners = 1;
  std::uint32_t opponents = 0;
  Skill skill = Skill::pro;
  bool race_rules = false;
  std::uint32_t laps = 0;  // 0 is no limit.
  Tick record_limit_ticks = 0;
  SensorSet sensors;
  std::unique_ptr<const RoadSurvey> survey;
  /// For each kind of car. Null unless an opponent drives it.
  std::vector<std::shared_ptr<const DrivingPlan>> plans;
  std::vector<SceneTrait> traits;
  std::optional<Endurance> endurance;
  /// If each episode draws its own forecast: how long a time that is for.
  std::optional<std::uint32_t> showers_s;

  std::uint32_t seats() const { return learners + opponents; }
  std::uint8_t model_in(std::uint32_t seat) const {
    return static_cast<std::uint8_t>(seat % venue.models.size());
  }
};

/// Refuses the call if an option or a file is bad.
std::shared_ptr<const LocalScene> load_local_scene(const chicane_scene_options& options);

/// Whether a snapshot that was taken in a scene with these traits fits this one.
Status check_fit(const LocalScene& scene, std::span<const SceneTrait> traits);

}  // namespace chicane
