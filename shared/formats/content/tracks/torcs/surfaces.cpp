#include "shared/formats/content/tracks/torcs/surfaces.hpp"

#include <algorithm>

#include "shared/formats/content/tracks/curve.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// TORCS's plain asphalt, which is our grip of 1.
constexpr double asphalt_friction = 1.2;
constexpr double asphalt_rolling_resistance = 0.001;

constexpr std::size_t max_surface_name_bytes = 200;

struct SurfaceFamily {
  std::string_view word;
  Surface surface;
  double friction;
  double rolling_resistance;
};

/// The first whose word is in a name holds. The figures are those of TORCS's shared surfaces, which
/// are in a file that a track only names.
constexpr auto surface_families = std::to_array<SurfaceFamily>({
    {"asphalt", Surface::asphalt, asphalt_friction, asphalt_rolling_resistance},
    {"road", Surface::asphalt, 1.1, 0.002},
    {"concrete4", Surface::asphalt, 1.1, 0.0015},
    {"concrete2", Surface::asphalt, 1.0, 0.002},
    {"concrete", Surface::asphalt, 0.8, 0.0035},
    {"dirt-b", Surface::gravel, 0.8, 0.006},
    {"dirt", Surface::gravel, 0.9, 0.006},
    {"gravel", Surface::gravel, 0.6, 0.15},
    {"sand", Surface::gravel, 0.6, 0.1},
    {"grass", Surface::grass, 0.4, 0.01},
});

Surface surface_by_friction(double friction) {
  if (friction >= 0.95) {
    return Surface::asphalt;
  }
  return friction >= 0.55 ? Surface::gravel : friction >= 0.3 ? Surface::grass : Surface::ice;
}

}  // namespace

TorcsSurfaces::TorcsSurfaces(const ParamSection& defined) {
  // Version 3 has them one level down.
  for (const ParamSection& list : {defined, defined.section("List")}) {
    for (const ParamSection& surface : list.sections()) {
      defined_.insert_or_assign(surface.name(), surface);
    }
  }
}

Surface TorcsSurfaces::use_on_road(std::string_view name, double length_m) {
  return use(on_road_, name, length_m);
}

Surface TorcsSurfaces::use_beside_road(std::string_view name, double length_m) {
  return use(beside_road_, name, length_m);
}

std::array<SurfaceSpec, surface_count> TorcsSurfaces::specs() const {
  const auto in_surface_steps = [](double value, double most) {
    return static_cast<std::uint16_t>(nearest_whole(clamp(value, 0, most) / surface_step));
  };
  std::array<SurfaceSpec, surface_count> specs = usual_surfaces;
  for (std::size_t i = 0; i < surface_count; ++i) {
    const Use& used = on_road_[i].length_m > 0 ? on_road_[i] : beside_road_[i];
    if (used.length_m > 0) {
      const double drag = used.rolling_resistance_m / used.length_m - asphalt_rolling_resistance;
      specs[i] = {
          in_surface_steps(used.friction_m / used.length_m / asphalt_friction, max_surface_grip),
          in_surface_steps(drag, max_surface_drag)};
    }
  }
  return specs;
}

const TorcsSurfaces::Material& TorcsSurfaces::material(std::string_view name) {
  constexpr double unknown_friction = 0.8;  // As in TORCS.
  const auto [known, is_new] = materials_.try_emplace(name);
  Material& found = known->second;
  if (!is_new) {
    return found;
  }
  const std::string lower = lower_case(name);
  const auto* family = std::ranges::find_if(surface_families, [&](const SurfaceFamily& one) {
    return lower.find(one.word) != std::string::npos;
  });
  const bool has_family = family != surface_families.end();
  found.friction = has_family ? family->friction : unknown_friction;
  found.rolling_resistance = has_family ? family->rolling_resistance : asphalt_rolling_resistance;
  if (const auto own = defined_.find(name); own != defined_.end()) {
    found.friction = own->second.number("friction").value_or(found.friction);
    found.rolling_resistance =
        own->second.number("rolling resistance").value_or(asphalt_rolling_resistance);
  }
  found.surface = has_family ? family->surface : surface_by_friction(found.friction);
  return found;
}

Surface TorcsSurfaces::use(std::array<Use, surface_count>& uses, std::string_view name,
                           double length_m) {
  const Material& used = material(name.substr(0, max_surface_name_bytes));
  Use& total = uses[static_cast<std::size_t>(used.surface)];
  total.length_m += length_m;
  total.friction_m += used.friction * length_m;
  total.rolling_resistance_m += used.rolling_resistance * length_m;
  return used.surface;
}

}  // namespace chicane
