// The worlds of chicane.h.
#include <span>

#include "client/capi/actions.hpp"
#include "client/capi/boundary.hpp"
#include "client/capi/handles.hpp"
#include "client/capi/top_view.hpp"

namespace chicane {
namespace {

constexpr std::uint32_t min_view_pixels = 16;
constexpr std::uint32_t max_view_pixels = 4096;
constexpr float min_view_span_m = 10;
constexpr float max_view_span_m = 10'000;
constexpr float default_view_span_m = 100;

EpisodeStart start_of(const chicane_start& given, std::uint32_t learners) {
  if (given.placements == nullptr && given.placement_count > 0) {
    refuse(fail("`placements` is NULL, but its count is {}", given.placement_count));
  }
  if (given.placement_count > learners) {
    refuse(fail("`placement_count` is {}; expected at most {}", given.placement_count, learners));
  }
  EpisodeStart start{
      .seed = given.seed, .grip = given.grip == 0 ? 1 : given.grip, .shuffle = given.shuffle != 0};
  for (const chicane_placement& at : std::span(given.placements, given.placement_count)) {
    start.placements.push_back({at.station_m, at.offset_m, at.heading_rad, at.speed_mps});
  }
  if (given.ballast_kg != nullptr) {
    start.ballast_kg.assign(given.ballast_kg, given.ballast_kg + learners);
  }
  return start;
}

void require_learner(const LocalWorld& world, std::uint32_t learner) {
  if (learner >= world.scene().learners) {
    refuse(fail("`learner` is {}; expected 0 to {}", learner, world.scene().learners - 1));
  }
}

TopView view_of(const chicane_view& given) {
  prepare_api(given.api_version);
  if (std::min(given.width, given.height) < min_view_pixels ||
      std::max(given.width, given.height) > max_view_pixels) {
    refuse(fail("a picture has {} by {} pixels; expected {} to {} each way", given.width,
                given.height, min_view_pixels, max_view_pixels));
  }
  const float span_m = given.span_m == 0 ? default_view_span_m : given.span_m;
  if (!(span_m >= min_view_span_m && span_m <= max_view_span_m)) {
    refuse(fail("`span_m` is {}; expected {} to {}", span_m, min_view_span_m, max_view_span_m));
  }
  return {given.learner, given.width, given.height, span_m};
}

}  // namespace
}  // namespace chicane

using namespace chicane;

chicane_status chicane_world_make(const chicane_scene* scene, chicane_world** world) {
  clear_handle(world);
  return enter({{"scene", scene}, {"world", world}},
               [&] { *world = new chicane_world{std::make_shared<LocalWorld>(scene->local)}; });
}

void chicane_world_free(chicane_world* world) {
  delete world;
}

chicane_status chicane_world_start(chicane_world* world, const chicane_start* start) {
  return enter({{"world", world}, {"start", start}}, [&] {
    prepare_api(start->api_version);
    require(world->local->restart(start_of(*start, world->local->scene().learners)));
  });
}

chicane_status chicane_world_reset(chicane_world* world, std::uint64_t seed,
                                   const chicane_placement* placement) {
  const chicane_start start{.api_version = CHICANE_API_VERSION,
                            .placement_count = placement == nullptr ? 0U : 1U,
                            .placements = placement,
                            .seed = seed};
  return chicane_world_start(world, &start);
}

chicane_status chicane_world_step(chicane_world* world, const chicane_action* actions,
                                  std::uint32_t ticks) {
  return enter({{"world", world}, {"actions", actions}}, [&] {
    const LocalScene& scene = world->local->scene();
    require(check_actions(scene.layout, actions, scene.learners));
    require_action_ticks(ticks);
    world->local->hold(actions, ticks);
    for (std::uint32_t tick = 0; tick < ticks; ++tick) {
      world->local->advance();
    }
  });
}

chicane_status chicane_world_remove(chicane_world* world, std::uint32_t learner) {
  return enter({{"world", world}}, [&] {
    require_learner(*world->local, learner);
    world->local->remove(learner);
  });
}

chicane_status chicane_world_observe(const chicane_world* world, chicane_observation* observations,
                                     chicane_progress* progress) {
  return enter({{"world", world}}, [&] { world->local->observe(observations, progress); });
}

chicane_status chicane_world_report(const chicane_world* world, chicane_report* reports) {
  return enter({{"world", world}, {"reports", reports}}, [&] { world->local->report(reports); });
}

chicane_status chicane_world_render(const chicane_world* world, const chicane_view* view,
                                    std::uint8_t* pixels) {
  return enter({{"world", world}, {"view", view}, {"pixels", pixels}}, [&] {
    const TopView checked = view_of(*view);
    require_learner(*world->local, checked.learner);
    draw_top_view(*world->local, checked, pixels);
  });
}
