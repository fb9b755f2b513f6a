// The scenes of chicane.h.
#include <array>
#include <cstddef>
#include <cstring>

#include "client/capi/boundary.hpp"
#include "client/capi/handles.hpp"
#include "client/capi/observation_bounds.hpp"

namespace chicane {
namespace {

/// The caller's struct ends with its own version's last field. The later ones get their defaults.
chicane_scene_options read_scene_options(const chicane_scene_options* given) {
  prepare_api(given->api_version);
  constexpr std::array<std::size_t, CHICANE_API_VERSION> sizes{
      offsetof(chicane_scene_options, learners), offsetof(chicane_scene_options, fuel_rate),
      sizeof(chicane_scene_options)};
  chicane_scene_options options{};
  std::memcpy(&options, given, sizes[given->api_version - 1]);
  return options;
}

}  // namespace
}  // namespace chicane

using namespace chicane;

chicane_status chicane_scene_load(const chicane_scene_options* options, chicane_scene** scene) {
  clear_handle(scene);
  return enter({{"options", options}, {"scene", scene}},
               [&] { *scene = new chicane_scene{load_local_scene(read_scene_options(options))}; });
}

double chicane_scene_track_length_m(const chicane_scene* scene) {
  return scene == nullptr ? 0 : scene->local->venue.track->length_m();
}

chicane_status chicane_scene_bounds(const chicane_scene* scene, chicane_observation* low,
                                    chicane_observation* high) {
  return enter({{"scene", scene}, {"low", low}, {"high", high}}, [&] {
    const auto [least, most] = bound_observations(*scene->local);
    scene->local->layout.write(least, low);
    scene->local->layout.write(most, high);
  });
}

void chicane_scene_free(chicane_scene* scene) {
  delete scene;
}
