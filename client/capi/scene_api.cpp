// The scenes of chicane.h.
#include <algorithm>

#include "client/capi/boundary.hpp"
#include "client/capi/handles.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/physics/world/damage_names.hpp"

namespace chicane {
namespace {

WorldSettings settings_of(const chicane_scene_options& options) {
  if (options.opponents >= max_seats) {
    refuse(fail("`opponents` is {}; expected 0 to {}", options.opponents, max_seats - 1));
  }
  const std::string damage = text_or(options.damage, name_of(DamageMode::full));
  const auto* named = std::ranges::find(damage_names, damage);
  if (named == damage_names.end()) {
    refuse(fail("`damage` is '{}'; expected off, visual or full", damage));
  }
  return WorldSettings{.seats = options.opponents + 1,
                       .damage = static_cast<DamageMode>(named - damage_names.begin())};
}

Skill skill_of(const chicane_scene_options& options) {
  const std::string name = text_or(options.skill, name_of(Skill::pro));
  if (const std::optional<Skill> skill = skill_named(name)) {
    return *skill;
  }
  refuse(fail("`skill` is '{}'; expected novice, amateur, pro, ace or mixed", name));
}

ContentOptions content_of(const chicane_scene_options& options) {
  ContentOptions content{.track = text_or(options.track, default_track_name),
                         .track_options = {.circuit = text_or(options.circuit)},
                         .car = text_or(options.car, default_car_name)};
  if (const double width_m = options.track_width_m; width_m != 0) {
    if (!(width_m >= min_road_width_m && width_m <= max_road_width_m)) {
      refuse(fail("`track_width_m` is {}; expected {} to {}", width_m, min_road_width_m,
                  max_road_width_m));
    }
    content.track_options.width_m = width_m;
  }
  return content;
}

std::shared_ptr<const LocalScene> load_local_scene(const chicane_scene_options& options) {
  prepare_api(options.api_version);
  const WorldSettings settings = settings_of(options);
  const Skill skill = skill_of(options);
  const ContentOptions content = content_of(options);
  const SensorSet sensors = SensorSet::make(options.sensors);
  const Scene scene = require(resolve_scene(content), CHICANE_BAD_FILE);
  const Heat empty =
      require(Heat::start_empty({scene.track, scene.models, settings}, Hashing::off));
  const auto plan =
      options.opponents > 0 ? plan_driving(*scene.track, *scene.models.front(), skill) : nullptr;
  return std::make_shared<LocalScene>(LocalScene{empty, sensors, plan, skill});
}

}  // namespace
}  // namespace chicane

using namespace chicane;

chicane_status chicane_scene_load(const chicane_scene_options* options, chicane_scene** scene) {
  clear_handle(scene);
  return enter({{"options", options}, {"scene", scene}},
               [&] { *scene = new chicane_scene{load_local_scene(*options)}; });
}

double chicane_scene_track_length_m(const chicane_scene* scene) {
  return scene == nullptr ? 0 : scene->local->empty.world().track().length_m();
}

void chicane_scene_free(chicane_scene* scene) {
  delete scene;
}
