#include "shared/formats/content/cars/car_file.hpp"

#include <cmath>
#include <map>
#include <set>

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/base/random.hpp"
#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/content/cars/load_car.hpp"
#include "shared/formats/content/cars/plain_tyre.hpp"
#include "shared/physics/vehicle/car_check.hpp"
#include "shared/physics/vehicle/tyre_rig.hpp"
#include "tests/cars/sample_car.hpp"
#include "tests/support/paths.hpp"

namespace chicane {
namespace {

using test::budget_car;
using test::car_without_curves;
using test::replaced;
using test::sample_car;

template <class T>
std::string error_in(const Result<T>& result) {
  return result ? "accepted" : result.error().message;
}

std::string error_of(const std::string& text) {
  return error_in(parse_car(text));
}

CarSpec parsed(const std::string& text) {
  const Result<CarSpec> spec = parse_car(text);
  REQUIRE(error_in(spec) == "accepted");
  return *spec;
}

bool mentions(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

class CarFolder {
 public:
  std::string write(std::string_view name, std::string_view text) const {
    REQUIRE(static_cast<bool>(write_file(folder_ / name, text)));
    return (folder_ / name).string();
  }

  CarSpec load(std::string_view name, std::string_view text) {
    const auto car = load_car(write(name, text), warnings);
    REQUIRE(error_in(car) == "accepted");
    return (*car)->spec();
  }

  std::vector<std::string> warnings;

 private:
  test::ScratchFolder folder_;
};

TEST_CASE("a car file gives its values, and fallbacks for the tables that it leaves out") {
  const CarSpec spec = parsed(sample_car);
  CHECK(spec.name == "sample");
  CHECK(spec.tyre_model == TyreModel::magic_formula);
  CHECK(spec.rear.track_m == 1.55F);
  CHECK(spec.gearbox.ratios == std::vector{3.0F, 2.0F, 1.4F, 1.0F});
  CHECK(spec.aero.ground_effect == 1);
  CHECK(spec.boost.power_w == 0);
  CHECK(parsed(budget_car).rear.tyre.budget.slide_mu == 0.8F);
}

TEST_CASE("a missing, misspelt or impossible value gets the line, the key and the range") {
  const auto with_mass = [](const char* line) {
    return error_of(replaced(sample_car, "mass_kg = 1000", line));
  };
  CHECK(with_mass("") == "line 2: chassis.mass_kg is missing; expected a number from 100 to 6000");
  CHECK(with_mass("mass_kg = -1") ==
        "line 3: chassis.mass_kg is -1; expected a number from 100 to 6000");
  CHECK(with_mass("mas_kg = 1000") ==
        "line 3: chassis.mas_kg is not a known key; did you mean mass_kg?");
  CHECK(error_of(replaced(sample_car, "b = 14\n", "")) ==
        "line 59: tyre.sideways.b is missing; expected a number from 1 to 100");
  CHECK(error_of("tyre_model = \"cheap\"\n" + sample_car) ==
        "line 1: tyre_model is \"cheap\"; expected one of \"magic-formula\", \"budget\"");
}

TEST_CASE("a value that does not fit the rest of the car is traced to its line") {
  CHECK(error_of(replaced(sample_car, "track_m = 1.55", "track_m = 2"))
            .starts_with("line 23: rear.track_m is 2; expected 0.8 to 1.8"));
  CHECK(error_of(replaced(sample_car, "[3, 2, 1.4, 1]", "[3, 1, 2]"))
            .starts_with("line 42: gearbox.ratios does not fall"));
  CHECK(error_of(replaced(budget_car, "slide_mu = 0.8", "slide_mu = 2"))
            .starts_with("line 55: tyre.budget.slide_mu is 2"));
  CHECK(error_of(replaced(replaced(sample_car, "b = 12", "b = 100"), "d = 1.2", "d = 2.5"))
            .starts_with("line 54: tyre.forward gives a pkx1 that is 400; expected 2 to 200"));
}

TEST_CASE("a file from a newer release is refused as such, whatever else it holds") {
  CHECK(error_of("version = 1\n" + sample_car) == "accepted");
  CHECK(error_of("version = 2\nwings = 4\ntyre_model = 'new'\n" + sample_car) ==
        "line 1: version is 2, from a newer Chicane; this one reads up to version 1");
}

TEST_CASE("an axle's tyre overrides the shared one key by key") {
  const CarSpec spec = parsed(sample_car + "[rear.tyre]\nradius_m = 0.35\nforward.d = 1.5\n");
  CHECK(spec.front.tyre.radius_m == 0.3F);
  CHECK(spec.rear.tyre.radius_m == 0.35F);
  CHECK(spec.front.tyre.formula.pdx1 == 1.2F);
  CHECK(spec.rear.tyre.formula.pdx1 == 1.5F);
  CHECK(spec.rear.tyre.formula.pcx1 == 1.6F);
}

TEST_CASE("a tyre has exactly one source of curves") {
  CHECK(mentions(error_of(car_without_curves + "[tyre]\nradius_m = 0.3"),
                 "pac2002 is missing; expected one of: a file key, a pac2002 table, or forward"));
  CHECK(mentions(error_of(sample_car + "[rear.tyre.pac2002]\npdx1 = 1"),
                 "gives rear.tyre its curves again"));
  CHECK(mentions(error_of(sample_car + "[tyre.budget]\npeak_mu = 1"), "needs tyre_model"));
  CHECK(mentions(error_of(budget_car + "\nfile = 'a.tir'"), "tyre.file is not a known key"));
}

TEST_CASE("plain B, C, D and E give exactly that curve at each axle's static load") {
  const auto curve = [](double x, double b, double c, double d, double e) {
    return d * std::sin(c * std::atan(b * x - e * (b * x - std::atan(b * x))));
  };
  const CarSpec spec = parsed(sample_car);
  // 1000 kg, with 60% of it on the front wheels.
  for (const auto& [tyre, load_n] : {std::pair{spec.front.tyre, 2943.0F}, {spec.rear.tyre, 1962}}) {
    for (const float slip : {-0.6F, -0.05F, 0.01F, 0.12F, 0.9F}) {
      CAPTURE(slip);
      const Vec2 forward_n = steady_force_n(spec.tyre_model, tyre, {load_n, slip, 0, 0});
      const Vec2 side_n = steady_force_n(spec.tyre_model, tyre, {load_n, 0, slip, 0});
      CHECK(forward_n.x == doctest::Approx(load_n * curve(slip, 12, 1.6, 1.2, 0.4)).epsilon(1e-4));
      CHECK(-side_n.y ==
            doctest::Approx(load_n * curve(std::tan(slip), 14, 1.3, 1.1, -0.5)).epsilon(1e-4));
    }
  }
}

TEST_CASE("a plain tyre loses its stated share of grip at twice the load, and leans into camber") {
  const TyreSpec tyre =
      parsed(sample_car + "load_sensitivity = 0.2\ncamber_thrust = 0.5\n").front.tyre;
  float peak_n = 0;
  for (int i = 0; i < 400; ++i) {
    const TyrePoint point{2 * 2943, 0, static_cast<float>(i) * -0.001F, 0};
    peak_n = std::max(peak_n, steady_force_n(TyreModel::magic_formula, tyre, point).y);
  }
  CHECK(peak_n == doctest::Approx(2 * 2943 * 1.1 * 0.8).epsilon(1e-3));
  // Positive camber leans the top to the right.
  CHECK(steady_force_n(TyreModel::magic_formula, tyre, {2943, 0, 0, 0.02F}).y ==
        doctest::Approx(-2943 * 0.5 * 0.02).epsilon(1e-3));
}

TEST_CASE("a .tir file is found beside the car file, and gives the radius unless the car does") {
  CarFolder folder;
  folder.write("slick.tir", test::sample_tir + "TYRESIDE = 'RIGHT'\nLMUV = 1\n");
  const CarSpec spec = folder.load(
      "car.toml", car_without_curves + "[tyre]\nfile = 'slick.tir'\n[rear.tyre]\nradius_m = 0.4");
  CHECK(spec.front.tyre.radius_m == 0.32F);
  CHECK(spec.rear.tyre.radius_m == 0.4F);
  CHECK(spec.rear.tyre.formula.pky1 == -28);
  CHECK(spec.rear.tyre.measured_on_right);
  CHECK(folder.warnings.size() == 1);

  const std::string path = folder.write("car.toml", car_without_curves + "[tyre]\nfile = 'no.tir'");
  const std::string error = error_in(load_car(path, folder.warnings));
  CHECK(error.starts_with(path + ": line 53: tyre.file cannot be used"));
  CHECK(mentions(error, "no.tir"));
  CHECK(mentions(error_of(car_without_curves + "[tyre]\nfile = 'slick.tir'"), "is not in a file"));
}

TEST_CASE("a car that gives no name is named after its file") {
  const std::string nameless = replaced(sample_car, "name = \"sample\"", "");
  CHECK(CarFolder().load("My car.toml", nameless).name == "My car");
}

TEST_CASE("every built-in car loads without a warning, under its own name and its pinned id") {
  // A change of id starts every leaderboard of that car afresh.
  const std::map<std::string, std::string> pinned{
      {"drift", "817d9880ed9c90659f2ce90ae91f684af60ff7c30a746e9a9620763396a44fdb"},
      {"formula", "c7c625a65619b4947b2c13729727aa6057092dbfd969cf01f4a8d7637544ab91"},
      {"gt", "a079d257c6794f2a531fb19f02ca01e22671e3a6a700f0ad407c0423ba9a24b6"},
      {"hyper", "18bdb1b89c653081c0fae165c8f263da3f342b56410e3ff749cc855fddecb4df"},
      {"rally", "4fed1d24d7633268f0c1536b33d4c0d1e543b58ec20667a55bc94003a686cd83"}};
  std::vector<std::string> warnings;
  CHECK(builtin_car_names().size() == pinned.size());
  for (const auto& [name, id] : pinned) {
    const auto car = load_car(name, warnings);
    REQUIRE(error_in(car) == "accepted");
    CHECK((*car)->spec().name == name);
    CHECK(format_hex(car_id((*car)->spec())) == id);
  }
  CHECK(warnings.empty());
  const std::string error = error_in(load_car("tractor", warnings));
  CHECK(error.starts_with("tractor: no such car"));
  CHECK(mentions(error, default_car_name));
}

TEST_CASE("a canonical car file is the car that was saved") {
  for (const std::string& text : {sample_car, budget_car}) {
    const CarSpec spec = parsed(text);
    const Bytes bytes = encode_car(spec);
    const CarSpec loaded = CarFolder().load("saved.car", std::string(bytes.begin(), bytes.end()));
    CHECK(loaded.name == "sample");
    CHECK(loaded.engine.curve_nm == std::vector{150.0F, 250.0F, 200.0F});
    CHECK(simulated_values(loaded) == simulated_values(spec));
  }
}

TEST_CASE("an id starts from the documented bytes, and covers every simulated value") {
  CarSpec spec = parsed(sample_car);
  // "chicane car 1\n", the model, the two sides, and 1000 kg as a little-endian float.
  CHECK(format_hex(simulated_values(spec))
            .starts_with("63686963616e652063617220310a"
                         "000000"
                         "00007a44"));
  std::set<ContentId> ids{car_id(spec)};
  for_each_field(spec, [&](const std::string& table, const Field& field, auto& value) {
    for (float& number : numbers_of(value)) {
      number = std::nextafter(number, 1e9F);
      CHECK_MESSAGE(ids.insert(car_id(spec)).second, table, ".", field.key);
    }
  });
  spec.rear.tyre.measured_on_right = true;
  CHECK(ids.insert(car_id(spec)).second);
}

TEST_CASE("an id ignores the name, the sign of zero and the other tyre model's numbers") {
  const CarSpec spec = parsed(sample_car);
  CarSpec same = spec;
  same.name = "another";
  same.front.toe_rad = -0.0F;
  same.front.tyre.budget.peak_mu = 3;
  CHECK(car_id(same) == car_id(spec));
  CHECK_FALSE(std::signbit(decode_car(encode_car(same))->spec().front.toe_rad));
}

TEST_CASE("a canonical car that is cut short, damaged or impossible is never accepted as it is") {
  CarSpec spec = parsed(sample_car);
  const Bytes bytes = encode_car(spec);
  constexpr std::size_t most_padding = 3;
  for (std::size_t size = 0; size < bytes.size() - most_padding; ++size) {
    CHECK_FALSE(static_cast<bool>(decode_car(ByteView(bytes).first(size))));
  }
  constexpr std::uint64_t seed = 7;
  CAPTURE(seed);
  Random random(seed);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    Bytes damaged = bytes;
    damaged[i] ^= static_cast<std::uint8_t>(1 + random.below(255));
    if (const Result<CarModel> car = decode_car(damaged)) {
      CHECK_FALSE(find_problem(car->spec()).has_value());
    }
  }
  spec.chassis.mass_kg = NAN;
  CHECK(mentions(error_in(decode_car(encode_car(spec))), "chassis.mass_kg"));
}

TEST_CASE("the manual gives every key, with its range and its fallback") {
  const Result<Bytes> bytes = read_file(test::source_file("docs/cars.md"), 1U << 20U);
  REQUIRE(static_cast<bool>(bytes));
  const std::string page(bytes->begin(), bytes->end());
  const auto check = [&](const std::string& /*table*/, const Field& field, auto& /*value*/) {
    const std::string fallback = field.fallback ? fmt::format(" {} ", *field.fallback) : " ";
    const std::string row =
        fmt::format("| `{}` | {} to {} |{}|", field.key, field.low, field.high, fallback);
    CHECK_MESSAGE(mentions(page, row), row);
  };
  for (const TyreModel model : {TyreModel::magic_formula, TyreModel::budget}) {
    CarSpec spec{.tyre_model = model};
    for_each_field(spec, check);
  }
  PlainTyre plain;
  for_each_plain_field(plain, check);
}

TEST_CASE("a car file may give a tank, which its canonical form keeps and its id ignores") {
  const auto with_tank = [](std::string_view kg) {
    return fmt::format("{}\n[fuel]\ntank_kg = {}\n", sample_car, kg);
  };
  const CarSpec spec = parsed(with_tank("62.5"));
  CHECK(decode_car(encode_car(spec))->spec().tank_kg == 62.5F);
  CHECK(parsed(sample_car).tank_kg == 0);
  CHECK(car_id(spec) == car_id(parsed(sample_car)));
  for (const std::string_view wrong : {"0", "-5", "1001", "nan", "\"full\""}) {
    CHECK(mentions(error_of(with_tank(wrong)), "tank_kg"));
  }
  for (const float wrong_kg : {spec.chassis.mass_kg + 1, -1.0F, NAN}) {
    CarSpec forged = spec;
    forged.tank_kg = wrong_kg;
    CHECK(mentions(error_in(decode_car(encode_car(forged))), "fuel.tank_kg"));
  }
}

}  // namespace
}  // namespace chicane
