// A TORCS track may have any number of surfaces, and ours have five. Each is taken for the nearest
// of ours, which then gets the mean grip of those that it stands for.
#pragma once

#include <array>
#include <map>
#include <string_view>

#include "shared/formats/content/tracks/outline.hpp"
#include "shared/formats/content/tracks/torcs/params.hpp"

namespace chicane {

class TorcsSurfaces {
 public:
  /// The section "Surfaces".
  explicit TorcsSurfaces(const ParamSection& defined);

  /// Ours for that name. `length_m` more of it is counted towards the mean.
  Surface use_on_road(std::string_view name, double length_m);
  Surface use_beside_road(std::string_view name, double length_m);

  /// Where the road and its sides share a surface, the road's grip holds.
  std::array<SurfaceSpec, surface_count> specs() const;

 private:
  struct Material {
    Surface surface = Surface::asphalt;
    double friction = 0;
    double rolling_resistance = 0;
  };
  /// Each is summed over the length.
  struct Use {
    double length_m = 0;
    double friction_m = 0;
    double rolling_resistance_m = 0;
  };

  const Material& material(std::string_view name);
  Surface use(std::array<Use, surface_count>& uses, std::string_view name, double length_m);

  std::map<std::string_view, ParamSection> defined_;
  std::map<std::string_view, Material> materials_;
  std::array<Use, surface_count> on_road_;
  std::array<Use, surface_count> beside_road_;
};

}  // namespace chicane
