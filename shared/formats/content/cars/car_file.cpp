#include "shared/formats/content/cars/car_file.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/cars/car_table.hpp"
#include "shared/formats/content/cars/plain_tyre.hpp"
#include "shared/formats/content/cars/tir_file.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/vehicle/car_check.hpp"
#include "shared/physics/world/endurance.hpp"

namespace chicane {
namespace {

constexpr std::int64_t format_version = 1;

/// In the order of TyreModel.
constexpr std::array<std::string_view, 2> tyre_model_names{"magic-formula", "budget"};

constexpr std::string_view curve_choices =
    "one of: a file key, a pac2002 table, or forward and sideways tables";

/// Where a Magic Formula tyre's coefficients come from.
enum class Curves { absent, pac2002, tir_file, plain };

struct TyreSource {
  std::string table;  // "front.tyre" or "rear.tyre".
  TyreSpec* tyre;
  Curves curves = Curves::absent;
};

float static_wheel_load_n(const ChassisSpec& chassis, bool is_front) {
  // Axles that do not straddle the centre of mass are refused later, by name.
  const float rear_share = clamp(chassis.cg_to_front_axle_m / chassis.wheelbase_m, 0.01F, 0.99F);
  return chassis.mass_kg * gravity_mps2 * (is_front ? 1 - rear_share : rear_share) / 2;
}

class CarReader {
 public:
  CarReader(TomlTable top, const std::string& path, std::vector<std::string>& warnings)
      : top_(std::move(top)), path_(path), warnings_(&warnings) {}

  Result<CarSpec> read() {
    top_.expect_version(format_version);
    read_name();
    spec_.tyre_model = static_cast<TyreModel>(top_.choice("tyre_model", tyre_model_names, 0));
    for (TyreSource& source : tyres_) {
      choose_curves(source);
    }
    for_each_field(spec_, [&](const std::string& table, const Field& field, auto& value) {
      read_field(table, field, value);
    });
    for (const TyreSource& source : tyres_) {
      if (source.curves == Curves::plain) {
        read_plain_curves(source);
      } else if (source.curves == Curves::absent && spec_.tyre_model == TyreModel::magic_formula) {
        CarTable(top_, source.table).holder_of("pac2002").miss("pac2002", curve_choices);
      }
    }
    CarTable(top_, "fuel").read({"tank_kg", 1, max_tank_kg, 0}, spec_.tank_kg);
    CHICANE_TRY(top_.finish());
    if (const std::optional<CarProblem> problem = find_problem(spec_)) {
      return locate(*problem);
    }
    return spec_;
  }

 private:
  void read_name() {
    const std::string stem = path_.stem().string();
    spec_.name = top_.text("name", !stem.empty() && is_car_name(stem) ? stem : "car");
    if (spec_.name.empty() || !is_car_name(spec_.name)) {
      top_.refuse("name",
                  fmt::format("must be printable text of 1 to {} bytes", max_car_name_bytes));
    }
  }

  void choose_curves(TyreSource& source) {
    if (spec_.tyre_model == TyreModel::budget) {
      return;
    }
    const CarTable tyre(top_, source.table);
    if (tyre.has("budget")) {
      tyre.holder_of("budget").refuse("budget", "needs tyre_model = \"budget\" at the top");
    }
    for (const auto& [key, curves] : {std::pair{"file", Curves::tir_file},
                                      {"pac2002", Curves::pac2002},
                                      {"forward", Curves::plain},
                                      {"sideways", Curves::plain}}) {
      if (!tyre.has(key)) {
        continue;
      }
      if (source.curves != Curves::absent && source.curves != curves) {
        tyre.holder_of(key).refuse(key, fmt::format("gives {} its curves again; expected {}",
                                                    source.table, curve_choices));
      }
      source.curves = curves;
    }

    if (source.curves == Curves::tir_file) {
      read_tir_file(tyre.holder_of("file"), *source.tyre);
    } else if (source.curves == Curves::pac2002) {
      constexpr std::string_view key = "measured_on_right";
      const CarTable coefficients(top_, source.table + ".pac2002");
      source.tyre->measured_on_right = coefficients.holder_of(key).boolean(key, false);
    }
  }

  void read_tir_file(const TomlTable& table, TyreSpec& tyre) {
    if (path_.empty()) {
      table.refuse("file", "cannot be used: the car itself is not in a file");
      return;
    }
    std::vector<std::string> found;
    const Result<TyreSpec> loaded =
        load_tir((path_.parent_path() / table.text("file")).string(), found);
    if (!loaded) {
      table.refuse("file", "cannot be used: " + loaded.error().message);
      return;
    }
    tyre = *loaded;
    for (const std::string& warning : found) {
      // Both axles often name one file.
      if (std::find(warnings_->begin(), warnings_->end(), warning) == warnings_->end()) {
        warnings_->push_back(warning);
      }
    }
  }

  template <class Value>
  void read_field(const std::string& table, Field field, Value& value) const {
    if (const TyreSource* source = tyre_of(table)) {
      if (table.ends_with(".pac2002") && source->curves != Curves::pac2002) {
        return;
      }
      if (field.key == "radius_m" && source->tyre->radius_m > 0) {
        field.fallback = source->tyre->radius_m;
      }
    }
    CarTable(top_, table).read(field, value);
  }

  void read_plain_curves(const TyreSource& source) {
    PlainTyre plain;
    for_each_plain_field(plain, [&](const std::string& table, const Field& field, float& value) {
      CarTable(top_, source.table + "." + table).read(field, value);
    });
    const bool is_front = source.tyre == &spec_.front.tyre;
    source.tyre->formula = to_magic_formula(plain, static_wheel_load_n(spec_.chassis, is_front));
  }

  const TyreSource* tyre_of(std::string_view table) const {
    for (const TyreSource& source : tyres_) {
      if (table.starts_with(source.table)) {
        return &source;
      }
    }
    return nullptr;
  }

  /// A coefficient that is not in the file is blamed on what it was made from.
  Error locate(const CarProblem& problem) const {
    const std::size_t dot = problem.key.rfind('.');
    const std::string table = problem.key.substr(0, dot == std::string::npos ? 0 : dot);
    const std::string key = problem.key.substr(dot + 1);
    const TyreSource* source = tyre_of(table);
    if (source == nullptr || !table.ends_with(".pac2002") || source->curves == Curves::pac2002) {
      return CarTable(top_, table).holder_of(key).error_at(key, problem.cause);
    }
    const std::string_view plain = key.find('y') == std::string::npos ? "forward" : "sideways";
    const std::string_view origin = source->curves == Curves::tir_file ? "file" : plain;
    return CarTable(top_, source->table)
        .holder_of(origin)
        .error_at(origin, fmt::format("gives a {} that {}", key, problem.cause));
  }

  TomlTable top_;
  std::filesystem::path path_;
  std::vector<std::string>* warnings_;
  CarSpec spec_;
  std::array<TyreSource, 2> tyres_{
      {{"front.tyre", &spec_.front.tyre}, {"rear.tyre", &spec_.rear.tyre}}};
};

}  // namespace

Result<CarSpec> parse_car(const TextFile& file, std::vector<std::string>& warnings) {
  const FloatEnvironment ieee;
  Result<TomlTable> top = TomlTable::parse(file);
  CHICANE_TRY(top);
  return CarReader(*std::move(top), file.path, warnings).read();
}

Result<CarSpec> parse_car(std::string_view text) {
  std::vector<std::string> warnings;
  return parse_car({std::string(text)}, warnings);
}

}  // namespace chicane
