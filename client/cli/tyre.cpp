// `chicane tyre`: a tyre's forces at the points of a table.
#include <algorithm>
#include <array>

#include "client/cli/commands.hpp"
#include "client/cli/csv_file.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/cli/output.hpp"
#include "shared/formats/content/cars/tir_file.hpp"
#include "shared/physics/vehicle/tyre_rig.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// Just short of a right angle, whose tangent is infinite.
constexpr double steepest_rad = 1.57;

constexpr std::array<RangedColumn, 4> point_columns{
    {{{"Fz_N", true, "N"}, 0, 1'000'000},
     {{"kappa"}, -1000, 1000},
     {{"alpha_rad", true, "rad"}, -steepest_rad, steepest_rad},
     {{"gamma_rad", true, "rad"}, -steepest_rad, steepest_rad}}};

struct TyreOptions {
  std::string file;
  bool json = false;
  std::string points;
  std::string axle;
};

struct Tyre {
  TyreModel model;
  TyreSpec spec;
};

Tyre tyre_of_car(const TyreOptions& options) {
  const auto car = require(resolve_car({.car = options.file}));
  const CarSpec& spec = car->spec();
  return Tyre{spec.tyre_model, (options.axle == "front" ? spec.front : spec.rear).tyre};
}

Tyre tyre_of_tir_file(const std::string& path) {
  const std::vector<std::string> cars = builtin_car_names();
  if (lower_case(path).ends_with(".toml") || std::count(cars.begin(), cars.end(), path) > 0) {
    give_up(fail("{}: a car has two tyres; expected --axle front or --axle rear", printable(path)));
  }
  std::vector<std::string> warnings;
  const TyreSpec spec = require(load_tir(path, warnings));
  for (const std::string& warning : warnings) {
    print_warning(warning);
  }
  return Tyre{TyreModel::magic_formula, spec};
}

Exit print_forces(const TyreOptions& options) {
  const CsvTable points = load_csv(options.points, point_columns);
  const Tyre tyre = options.axle.empty() ? tyre_of_tir_file(options.file) : tyre_of_car(options);
  fmt::print("Fz_N,kappa,alpha_rad,gamma_rad,Fx_N,Fy_N\n");
  for (std::size_t row = 0; row < points.lines.size(); ++row) {
    const auto cell = [&](std::size_t column) { return points.columns[column][row]; };
    const TyrePoint point{static_cast<float>(cell(0)), static_cast<float>(cell(1)),
                          static_cast<float>(cell(2)), static_cast<float>(cell(3))};
    const Vec2 force_n = steady_force_n(tyre.model, tyre.spec, point);
    // Adding 0 turns -0 into 0.
    fmt::print("{},{},{},{},{:.2f},{:.2f}\n", cell(0), cell(1), cell(2), cell(3), force_n.x + 0,
               force_n.y + 0);
  }
  return Exit::done;
}

}  // namespace

void declare_tyre(Command command) {
  TyreOptions& options = set_action(command, print_forces);
  command.required_text("FILE", options.file, "A .tir file; or a car, with --axle");
  command.required_text("--points", options.points, "A CSV file of Fz_N,kappa,alpha_rad,gamma_rad");
  command.choice("--axle", options.axle, {"front", "rear"}, "Which of a car's tyres");
  command.flag("--json", options.json, "Changes nothing: the output is CSV for programs already");
  command.example("chicane tyre slick.tir --points sweep.csv");
  command.example("chicane tyre gt --axle rear --points sweep.csv");
}

}  // namespace chicane
