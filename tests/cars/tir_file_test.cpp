#include "shared/formats/content/cars/tir_file.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include <doctest/doctest.h>

#include "shared/physics/vehicle/tyre_rig.hpp"
#include "tests/cars/sample_car.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/real_data.hpp"

namespace chicane {
namespace {

using test::replaced;
using test::sample_tir;
using test::version6_tir;

/// The published equations of versions 5.2 and 6.1, scaling factors and all, in doubles. They read
/// the file for themselves.
class Textbook {
 public:
  explicit Textbook(const std::string& file) {
    std::istringstream lines(file);
    for (std::string line; std::getline(lines, line);) {
      std::istringstream words(line);
      std::string key;
      std::string equals;
      if (double value = 0; words >> key >> equals >> value) {
        values_[key] = value;
      }
    }
    version6_ = p("FITTYP") > 60;
    nominal_n_ = p("FNOMIN") * p("LFZO");
    dp_ = p("NOMPRES") > 0 ? p("INFLPRES") / p("NOMPRES") - 1 : 0;
  }

  double forward_n(const TyrePoint& at) const {
    const double df = at.load_n / nominal_n_ - 1;
    const double gamma = std::sin(at.camber_rad) * p("LGAX");
    const double x = at.slip_ratio + (p("PHX1") + p("PHX2") * df) * p("LHX");
    const double c = p("PCX1") * p("LCX");
    const double d = (p("PDX1") + p("PDX2") * df) * (1 - p("PDX3") * gamma * gamma) * p("LMUX") *
                     (1 + p("PPX3") * dp_ + p("PPX4") * dp_ * dp_);
    const double e = (p("PEX1") + p("PEX2") * df + p("PEX3") * df * df) *
                     (1 - p("PEX4") * std::copysign(1, x)) * p("LEX");
    const double k = (p("PKX1") + p("PKX2") * df) * std::exp(p("PKX3") * df) * p("LKX") *
                     (1 + p("PPX1") * dp_ + p("PPX2") * dp_ * dp_);
    const double pure = d * std::sin(angle(k / (c * d) * x, c, e)) +
                        (p("PVX1") + p("PVX2") * df) * p("LVX") * p("LMUX");
    const double b = p("RBX1") * std::cos(std::atan(p("RBX2") * at.slip_ratio)) * p("LXAL");
    return at.load_n * pure *
           weight(std::tan(at.slip_angle_rad), p("RHX1"), b, p("RCX1"), p("REX1") + p("REX2") * df);
  }

  double side_n(const TyrePoint& at) const {
    const double df = at.load_n / nominal_n_ - 1;
    const double alpha = std::tan(at.slip_angle_rad);
    const double gamma = std::sin(at.camber_rad) * p("LGAY");
    const double k = p("PKY1") / (1 + df) * (1 + p("PPY1") * dp_) * p("LKY") *
                     (1 - p("PKY3") * std::abs(gamma)) *
                     std::sin((version6_ ? p("PKY4") : 2) *
                              std::atan((1 + df) / (p("PKY2") * (1 + p("PPY2") * dp_))));
    const double thrust = (p("PVY3") + p("PVY4") * df) * gamma * p("LKYC") * p("LMUY");
    const double camber_k = (p("PKY6") + p("PKY7") * df) * (1 + p("PPY5") * dp_) * p("LKYC");
    const double x = alpha + (p("PHY1") + p("PHY2") * df) * p("LHY") +
                     (version6_ ? (camber_k * gamma - thrust) / k : p("PHY3") * gamma);
    const double c = p("PCY1") * p("LCY");
    const double d = (p("PDY1") + p("PDY2") * df) * (1 - p("PDY3") * gamma * gamma) * p("LMUY") *
                     (1 + p("PPY3") * dp_ + p("PPY4") * dp_ * dp_);
    const double e = (p("PEY1") + p("PEY2") * df) * p("LEY") *
                     (1 - (p("PEY3") + p("PEY4") * gamma) * std::copysign(1, x));
    const double pure = d * std::sin(angle(k / (c * d) * x, c, e)) + thrust +
                        (p("PVY1") + p("PVY2") * df) * p("LVY") * p("LMUY");
    const double b = p("RBY1") * std::cos(std::atan(p("RBY2") * (alpha - p("RBY3")))) * p("LYKA");
    const double induced = d * (p("RVY1") + p("RVY2") * df + p("RVY3") * std::sin(at.camber_rad)) *
                           std::cos(std::atan(p("RVY4") * alpha)) * p("LVYKA") *
                           std::sin(p("RVY5") * std::atan(p("RVY6") * at.slip_ratio));
    return at.load_n * (induced + pure * weight(at.slip_ratio, p("RHY1") + p("RHY2") * df, b,
                                                p("RCY1"), p("REY1") + p("REY2") * df));
  }

 private:
  double p(const std::string& key) const {
    return values_.contains(key) ? values_.at(key) : key[0] == 'L' ? 1 : 0;
  }
  static double angle(double bx, double c, double e) {
    return c * std::atan(bx - std::min(e, 1.0) * (bx - std::atan(bx)));
  }
  static double weight(double slip, double shift, double b, double c, double e) {
    return std::cos(angle(b * (slip + shift), c, e)) / std::cos(angle(b * shift, c, e));
  }

  std::map<std::string, double> values_;
  bool version6_;
  double nominal_n_;
  double dp_;
};

struct Parsed {
  TyreSpec tyre;
  std::string warnings;
  std::string absent;  // The one warning that the sample earns by being short.
};

Parsed parsed_tir(const std::string& text) {
  std::vector<std::string> warnings;
  const Result<TyreSpec> tyre = parse_tir({std::string(text)}, warnings);
  REQUIRE_MESSAGE(static_cast<bool>(tyre), (tyre ? "" : tyre.error().message));
  Parsed result{*tyre, "", ""};
  for (const std::string& warning : warnings) {
    const bool is_absent = warning.starts_with("these coefficients are absent");
    (is_absent ? result.absent : result.warnings) += warning + "\n";
  }
  return result;
}

std::string tir_error_of(const std::string& text) {
  std::vector<std::string> warnings;
  const Result<TyreSpec> tyre = parse_tir({std::string(text)}, warnings);
  return tyre ? "accepted" : tyre.error().message;
}

/// The simulation's largest difference from the textbook, as a share of the load.
double worst_error(const std::string& text, std::initializer_list<float> loads_n) {
  const TyreSpec tyre = parsed_tir(text).tyre;
  const Textbook textbook(text);
  double worst = 0;
  for (const float load_n : loads_n) {
    for (const float kappa : {-0.4F, -0.03F, 0.0F, 0.1F}) {
      for (const float alpha_rad : {-0.2F, -0.02F, 0.0F, 0.06F}) {
        for (const float gamma_rad : {-0.09F, 0.0F, 0.05F}) {
          const TyrePoint point{load_n, kappa, alpha_rad, gamma_rad};
          const Vec2 force_n = steady_force_n(TyreModel::magic_formula, tyre, point);
          worst = std::max({worst, std::abs(force_n.x - textbook.forward_n(point)) / load_n,
                            std::abs(force_n.y - textbook.side_n(point)) / load_n});
        }
      }
    }
  }
  return worst;
}

TEST_CASE("a version 5.2 file gives the textbook's forces, with no warning") {
  CHECK(worst_error(sample_tir, {1500, 4000, 7000}) < 2e-4);
  CHECK(parsed_tir(sample_tir).warnings.empty());
  CHECK(parsed_tir(sample_tir).tyre.radius_m == 0.32F);
}

TEST_CASE("every scaling factor is multiplied in exactly") {
  for (const std::string factor :
       {"LFZO", "LCX", "LMUX", "LEX", "LKX", "LHX", "LVX", "LGAX", "LCY", "LMUY", "LEY", "LKY",
        "LHY", "LVY", "LGAY", "LXAL", "LYKA", "LVYKA"}) {
    CAPTURE(factor);
    CHECK(worst_error(sample_tir + factor + " = 0.8\n", {1500, 7000}) < 2e-4);
  }
  CHECK(parsed_tir(sample_tir + "LMUV = 0.1\n").warnings.starts_with("ignoring LMUV"));
}

TEST_CASE("coefficients whose signs cancel give the same forces") {
  std::string text = replaced(replaced(sample_tir, "PDY1 = ", "PDY1 = -"), "PDY2 = -", "PDY2 = ");
  text = replaced(replaced(text, "PKY2 = ", "PKY2 = -"), "PCX1 = ", "PCX1 = -");
  CHECK(worst_error(text, {1500, 7000}) < 2e-4);
}

TEST_CASE("version 6 is exact at the nominal load, and near it at other loads") {
  const std::string upright = replaced(version6_tir, "PKY3 = 0.5", "PKY3 = 0");
  CHECK(worst_error(upright, {4000}) < 2e-4);
  CHECK(worst_error(version6_tir, {2000, 4000, 6000}) < 0.03);
}

TEST_CASE("version 6 warns of what is approximated") {
  const std::string warning = parsed_tir(version6_tir + "RBX3 = 500\nPKY5 = 0\n").warnings;
  for (const char* name : {"6.1", "INFLPRES", "PKY4", "PKY6", "RBX3"}) {
    CHECK_MESSAGE(warning.find(name) != std::string::npos, warning);
  }
  CHECK(warning.find("PKY5") == std::string::npos);
  CHECK(
      parsed_tir(replaced(version6_tir, "= 61", "= 62")).warnings.starts_with("Magic Formula 6.2"));
  CHECK(parsed_tir(sample_tir + "PKY6 = -1\n").warnings.starts_with("ignoring PKY6"));
}

TEST_CASE("a tyre model that is not known is refused by name") {
  CHECK(tir_error_of(replaced(sample_tir, "FITTYP = 6", "FITTYP = 70"))
            .starts_with("line 10: FITTYP is \"70\"; expected Magic Formula 5.2"));
  const auto with_format = [](const std::string& format) {
    return tir_error_of(replaced(sample_tir, "FITTYP = 6", "PROPERTY_FILE_FORMAT = " + format));
  };
  CHECK(with_format("'PAC2002'") == "accepted");
  CHECK(with_format("'FTIRE'").starts_with("line 10: PROPERTY_FILE_FORMAT is \"ftire\""));
  CHECK(tir_error_of("").starts_with("the file names no tyre model"));
}

TEST_CASE("units are converted, or refused by name") {
  std::string text = replaced(replaced(sample_tir, "'meter'", "'mm'"), "= 0.32", "= 320");
  text = replaced(replaced(text, "'newton'", "'kN'"), "= 4000", "= 4");
  CHECK(parsed_tir(text).tyre.radius_m == 0.32F);
  CHECK(parsed_tir(text).tyre.formula.nominal_load_n == 4000);
  CHECK(tir_error_of(replaced(sample_tir, "'radians'", "'degrees'")) ==
        "line 7: ANGLE is \"degrees\"; expected one of radian, rad");
  CHECK(tir_error_of(replaced(sample_tir, "FORCE = 'newton'", "FORCE 'lbf'")) ==
        "line 6: FORCE has no value; expected = and a value");
  CHECK(tir_error_of(replaced(sample_tir, "[UNITS]", "[UNITS]\n{length force}\n'mm' 'lbf'"))
            .starts_with("line 5: the units are a table"));
}

TEST_CASE("TYRESIDE says which side of the car the coefficients describe") {
  CHECK_FALSE(parsed_tir(sample_tir).tyre.measured_on_right);
  CHECK(parsed_tir(sample_tir + "TYRESIDE = 'Right'").tyre.measured_on_right);
  CHECK(tir_error_of(sample_tir + "TYRESIDE = 'TOP'").find("TYRESIDE is \"top\"") !=
        std::string::npos);
}

TEST_CASE("lower case, tabs and Fortran exponents are read") {
  CHECK(parsed_tir(replaced(sample_tir, "PKX1 = 25", "\tpkx1=+2.6D+01\t!x")).tyre.formula.pkx1 ==
        26);
}

TEST_CASE("a coefficient that is absent is named, and one that is 0 is not") {
  const auto is_named = [](const char* in_place_of_key) {
    const std::string absent = parsed_tir(replaced(sample_tir, "PDX2", in_place_of_key)).absent;
    return absent.find("PDX2") != std::string::npos;
  };
  CHECK(is_named("$"));
  CHECK_FALSE(is_named("PDX2"));
  CHECK_FALSE(is_named("PDX2 = 0 $"));
}

TEST_CASE("a broken coefficient is reported with its line") {
  const auto with_pdx1 = [](const char* line) {
    return tir_error_of(replaced(sample_tir, "PDX1 = 1.3", line));
  };
  CHECK(with_pdx1("PDX1 = 1,3").starts_with("line 22: PDX1 is \"1,3\", but \"1.6\" on line 21"));
  CHECK(with_pdx1("PDX1 = NaN") == "line 22: PDX1 is \"nan\"; expected a number");
  CHECK(with_pdx1("PDX1 1.3") == "line 22: PDX1 has no value; expected = and a value");
  CHECK(with_pdx1("PDX1 = 13") == "line 22: PDX1 is 13; expected 0.1 to 4");
  CHECK(with_pdx1("PDX1 = 3\nLMUX = 2") == "line 22: PDX1 is 6 once converted; expected 0.1 to 4");
  CHECK(with_pdx1("") == "PDX1 is missing; expected 0.1 to 4");
  CHECK(with_pdx1("PDX1 = 1\nPDX1 = 2") ==
        "line 22: PDX1 has another value on line 23; expected it once");
  CHECK(with_pdx1("PDX1 = 1e308\nLMUX = 1e308").starts_with("line 22: PDX1 is inf"));
}

TEST_CASE("a misspelt key is named, and the format's own unread keys are not") {
  CHECK(parsed_tir(replaced(sample_tir, "PDX2", "PXD2")).warnings ==
        "line 23: PXD2 is not read; did you mean PDX2?\n");
  CHECK(parsed_tir(replaced(sample_tir, "FORCE", "FORSE")).warnings ==
        "line 6: FORSE is not read; did you mean FORCE?\n");
  CHECK(tir_error_of(replaced(sample_tir, "PDX1", "PDXl")) ==
        "PDX1 is missing; expected 0.1 to 4. Also, line 22: PDXL is not read; did you mean PDX1?");
  CHECK(parsed_tir(sample_tir + "LMX = 1\nLGAZ = 1\nQPX1 = 2\nPPZ1 = 0.5\n").warnings.empty());
}

TEST_CASE("each key that changes a force and is not honoured is named") {
  for (const std::string key : {"KPUMAX", "FZMAX", "PTX1", "QSY1", "PDYP1", "VERTICAL_STIFFNESS",
                                "LKYC", "LIP", "PPY5", "GRIP_FACTOR", "USE_MODE"}) {
    CAPTURE(key);
    CHECK(parsed_tir(sample_tir + key + " = 3\n").warnings.find(key) != std::string::npos);
  }
  for (const std::string key : {"LGAY", "LKYG"}) {
    CHECK(parsed_tir(version6_tir + key + " = 3\n").warnings.find(key) != std::string::npos);
  }
  CHECK(
      parsed_tir(sample_tir + "LKYC = 1\nPTX1 = 0\nUSE_MODE = 114\nMAKER = 'A'").warnings.empty());
}

TEST_CASE("FE_METHOD shares the grip by an ellipse, whatever the combined-slip coefficients") {
  const std::string text =
      "FITTYP = 5\nFNOMIN = 4000\nPCX1 = 1.5\nPDX1 = 1\nPKX1 = 20\nRBX1 = 10\nRBX2 = 6\nRCX1 = 1\n"
      "PCY1 = 1.3\nPDY1 = 1\nPKY1 = -20\nPKY2 = 2\n";
  const auto locked_side_n = [&](const std::string& answer) {
    const TyreSpec tyre = parsed_tir(text + "FE_METHOD = " + answer).tyre;
    return -steady_force_n(TyreModel::magic_formula, tyre, {4000, -1, 0.1F, 0}).y;
  };
  // Sliding friction of about 3,700 N, shared as the slips times their stiffnesses: 1.6 to 20.
  CHECK(locked_side_n("'YES'") == doctest::Approx(3700 * 1.6 / 20).epsilon(0.02));
  CHECK(locked_side_n("'NO'") ==
        doctest::Approx(Textbook(text).side_n({4000, 0, 0.1F, 0}) * -1).epsilon(1e-3));
  CHECK(tir_error_of(text + "FE_METHOD = 2").find("expected 'YES' or 'NO'") != std::string::npos);
}

TEST_CASE("a negative USE_MODE mirrors the tyre") {
  CHECK(parsed_tir(sample_tir + "USE_MODE = -14").tyre.measured_on_right);
  CHECK_FALSE(parsed_tir(sample_tir + "USE_MODE = -4\nTYRESIDE = 'RIGHT'").tyre.measured_on_right);
}

TEST_CASE("LKYG scales the camber's shifts") {
  const MagicFormula<float> plain = parsed_tir(sample_tir).tyre.formula;
  const MagicFormula<float> scaled = parsed_tir(sample_tir + "LKYG = 2").tyre.formula;
  REQUIRE(plain.pvy3 != 0);
  CHECK(scaled.pvy3 == 2 * plain.pvy3);
  CHECK(scaled.phy3 == 2 * plain.phy3);
}

TEST_CASE("a value that is left blank is absent") {
  CHECK(worst_error(sample_tir + "INFLPRES =\nLMUX = $ none\n", {4000}) < 2e-4);
  CHECK(tir_error_of(replaced(sample_tir, "PDX1 = 1.3", "PDX1 =")).starts_with("PDX1 is missing"));
}

TEST_CASE("a shape factor under 1 is fitted, to within a fortieth of the load") {
  for (const std::string key : {"PCY1", "PCX1"}) {
    CAPTURE(key);
    const std::string text = replaced(sample_tir, key + " = ", key + " = 0.548 $ ");
    CHECK(worst_error(text, {2500, 4000, 6000}) < 0.025);
    CHECK(parsed_tir(text).warnings.starts_with(key + " is 0.548"));
  }
}

TEST_CASE("a .tir file of too many lines is refused") {
  CHECK(tir_error_of(sample_tir + std::string(10'000, '\n')) ==
        "too long; expected at most 10000 lines");
}

TEST_CASE("real files load, and none has a key that is not known" * test::needs_real_data()) {
  for (const std::string version : {"52", "61", "62"}) {
    if (const auto path = test::real_data("tyres/MagicFormula" + version + "_Parameters.tir")) {
      CAPTURE(version);
      std::vector<std::string> warnings;
      const Result<TyreSpec> tyre = load_tir(path->string(), warnings);
      REQUIRE(static_cast<bool>(tyre));
      REQUIRE(warnings.size() == (version == "52" ? 1 : 2));
      CHECK(warnings.back().find("not taken from this file") != std::string::npos);
      CHECK(warnings.back().find("unknown") == std::string::npos);
      CHECK(tyre->measured_on_right == (version != "52"));
    }
  }
}

}  // namespace
}  // namespace chicane
