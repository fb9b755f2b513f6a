// `chicane drive` and `chicane tyre`, run as a user runs them.
#include <cmath>
#include <fstream>
#include <map>
#include <sstream>

#include <doctest/doctest.h>

#include "tests/cars/sample_car.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/real_data.hpp"

namespace chicane {
namespace {

using test::Arguments;
using test::Finished;
using Table = std::map<std::string, std::vector<double>>;

const std::string input_header = "time_s,throttle,brake,steer";
const std::string point_header = "Fz_N,kappa,alpha_rad,gamma_rad\n";

std::string read_text(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) {
    parts.push_back(part);
  }
  return parts;
}

Table table_of(const std::string& csv) {
  const std::vector<std::string> lines = split(csv, '\n');
  const std::vector<std::string> names = split(lines.at(0), ',');
  Table table;
  for (std::size_t row = 1; row < lines.size(); ++row) {
    const std::vector<std::string> cells = split(lines[row], ',');
    REQUIRE(cells.size() == names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
      table[names[i]].push_back(std::stod(cells[i]));
    }
  }
  return table;
}

void check_refused(const Finished& run, std::string_view cause) {
  CHECK(run.status == 2);
  CHECK_MESSAGE(run.err.find(cause) != std::string::npos, run.err);
  CHECK(run.err.find('\n') == run.err.size() - 1);
  CHECK(run.out.empty());
}

/// The sample car on a wide ring, far from the origin and 50 m up, that is driven to the left.
class Rig {
 public:
  static constexpr double centre_m = 500'000;
  static constexpr double radius_m = 60;

  Rig() {
    std::string ring = "x_m,y_m,w_tr_right_m,w_tr_left_m,z_m\n";
    for (int i = 0; i < 120; ++i) {
      ring += std::to_string(centre_m + radius_m * std::cos(i * M_PI / 60)) + "," +
              std::to_string(radius_m * std::sin(i * M_PI / 60)) + ",25,25,50\n";
    }
    write("ring.csv", ring);
    write("car.toml", test::sample_car + "[assists]\nabs_slip = 0.1\ntcs_slip = 0.1\n");
  }

  std::string path(std::string_view name) const { return (folder_ / name).string(); }

  std::string write(std::string_view name, const std::string& text) const {
    std::ofstream(path(name)) << text;
    return path(name);
  }

  Finished drive(const std::string& inputs, Arguments more) const {
    more.insert(more.begin(), {"drive", "--track", path("ring.csv"), "--car", path("car.toml"),
                               "--inputs", write("inputs.csv", inputs)});
    return test::run("chicane", more);
  }

  Table telemetry(const std::string& inputs, Arguments more) const {
    more.insert(more.end(), {"--telemetry", path("out.csv")});
    REQUIRE(drive(inputs, more).status == 0);
    return table_of(read_text(path("out.csv")));
  }

 private:
  test::ScratchFolder folder_;
};

TEST_CASE("drive runs round(240 S) ticks, with one hash at every frame rate") {
  const Rig rig;
  const std::string inputs = input_header + "\n0,1,0,0.1\n1.5,0,1,-0.3\n";
  const auto result = rig.drive(inputs, {"--seconds", "2.503", "--json"}).json();
  CHECK(result["ticks"] == 601);
  for (const char* fps : {"1", "15", "55", "143.9", "350"}) {
    CHECK(rig.drive(inputs, {"--seconds", "2.503", "--json", "--fps", fps}).json() == result);
  }
  CHECK(rig.drive(inputs, {"--seconds", "2.5", "--json"}).json()["final_hash"] !=
        result["final_hash"]);
}

TEST_CASE("drive starts where it is told, in the track file's coordinates, settled and rolling") {
  Table table = Rig().telemetry(input_header + "\n0,0,0,0\n",
                                {"--seconds", "0.5", "--at-m", "94.25", "--offset-m", "4",
                                 "--heading-deg", "-30", "--speed-mps", "9"});
  REQUIRE(table["time_s"].size() == 120);
  CHECK(table["time_s"].back() == 0.5);
  // A quarter of the way round.
  CHECK(std::abs(table["x_m"][0] - Rig::centre_m) < 0.2);
  CHECK(std::abs(table["y_m"][0] - (Rig::radius_m - 4)) < 0.2);
  CHECK(table["z_m"][0] == doctest::Approx(50.4).epsilon(1e-4));
  CHECK(table["yaw_rad"][0] == doctest::Approx(M_PI * 5 / 6).epsilon(0.003));
  CHECK(table["speed_mps"][0] == doctest::Approx(9).epsilon(0.002));
  CHECK(table["rr_spin_radps"][0] == doctest::Approx(9 / 0.3).epsilon(0.01));
  CHECK(table["fl_load_n"][0] == doctest::Approx(2943).epsilon(0.01));
  CHECK(table["rr_load_n"][0] == doctest::Approx(1962).epsilon(0.01));
}

TEST_CASE("a row holds until the next, the brake never reverses, and the reverse button does") {
  Table table = Rig().telemetry(input_header + ",reverse\n0.5,0,1,0,0\n3,0.4,0,0,1\n",
                                {"--seconds", "5", "--speed-mps", "5"});
  CHECK(table["brake"][119] == 0);
  CHECK(table["brake"][120] == 1);
  CHECK(table["brake"][719] == 1);
  CHECK(table["speed_mps"][719] < 0.01);
  CHECK(table["gear"][719] == 1);
  CHECK(table["gear"].back() == -1);
  CHECK(table["forward_mps"].back() < -1);
}

TEST_CASE("each button's column sets the bit that the manual gives it") {
  const std::string names =
      "handbrake,boost,drs,manual,shift_up,shift_down,reverse,clutch,abs_off,tcs_off";
  std::string inputs = input_header + "," + names;
  for (int row = 0; row < 10; ++row) {
    inputs += "\n" + std::to_string(row / 240.0) + ",0,0,0";
    for (int column = 0; column < 10; ++column) {
      inputs += column == row ? ",1" : ",0";
    }
  }
  CHECK(Rig().telemetry(inputs, {"--seconds", "0.04"})["buttons"] ==
        std::vector<double>{1, 2, 4, 8, 16, 32, 64, 128, 256, 512});
}

TEST_CASE("the wheels' side forces add up to what turns the car") {
  Table table =
      Rig().telemetry(input_header + "\n0,0.2,0,0.1\n", {"--seconds", "3", "--speed-mps", "14"});
  const double side_n = table["fl_fy_n"].back() + table["fr_fy_n"].back() +
                        table["rl_fy_n"].back() + table["rr_fy_n"].back();
  CHECK(side_n > 2000);
  CHECK(
      side_n ==
      doctest::Approx(1000 * table["speed_mps"].back() * table["yaw_radps"].back()).epsilon(0.05));
  CHECK(table["fr_load_n"].back() > table["fl_load_n"].back());
  CHECK(table["fr_slip_angle_rad"].back() > 0);
  CHECK(table["roll_rad"].back() > 0);
}

TEST_CASE("--abs off locks the wheels, and --damage off leaves no dent") {
  const Rig rig;
  const auto front_spin = [&](const char* abs) {
    return rig
        .telemetry(input_header + "\n0,0,1,0\n",
                   {"--seconds", "1", "--speed-mps", "25", "--abs", abs})["fl_spin_radps"]
        .back();
  };
  CHECK(front_spin("on") > 30);
  CHECK(std::abs(front_spin("off")) < 0.1);
  const auto lost_parts = [&](const char* damage) {
    return rig
        .telemetry(input_header + "\n0,0,0,0\n",
                   {"--seconds", "2", "--speed-mps", "40", "--heading-deg", "-90", "--damage",
                    damage})["lost_parts"]
        .back();
  };
  CHECK(lost_parts("full") > 0);
  CHECK(lost_parts("off") == 0);
}

TEST_CASE("drive times a lap from one crossing of the line to the next") {
  const Rig rig;
  // Steering of 2.5 m of wheelbase over 60 m of radius, as a share of 0.5 rad.
  const Finished run = rig.drive(input_header + "\n0,0.14,0,0.0833\n",
                                 {"--seconds", "60", "--at-m", "-5", "--speed-mps", "9", "--json",
                                  "--telemetry", rig.path("out.csv")});
  Table table = table_of(read_text(rig.path("out.csv")));
  std::vector<double> crossings_s;
  const std::vector<double>& y_m = table["y_m"];
  for (std::size_t i = 1; i < y_m.size(); ++i) {
    if (y_m[i - 1] < 0 && y_m[i] >= 0) {
      crossings_s.push_back(table["time_s"][i] - y_m[i] / (y_m[i] - y_m[i - 1]) / 240);
    }
  }
  const auto laps = run.json()["laps"];
  REQUIRE(crossings_s.size() >= 2);
  REQUIRE(laps.size() == crossings_s.size() - 1);
  CHECK(std::abs(laps[0]["lap_s"].get<double>() - (crossings_s[1] - crossings_s[0])) < 1e-3);
  CHECK(laps[0]["valid"] == true);
}

TEST_CASE("the manual names every column of the telemetry") {
  const std::string page = read_text(test::source_file("docs/drive.md"));
  for (const auto& column : Rig().telemetry(input_header + "\n0,0,0,0\n", {"--seconds", "0.01"})) {
    const std::string& name = column.first;
    const bool of_wheel = name[2] == '_' && name != "up_mps";
    CHECK_MESSAGE(page.find("`" + name.substr(of_wheel ? 3 : 0) + "`") != std::string::npos, name);
  }
}

TEST_CASE("drive refuses bad inputs in one line, and warns of an unknown column") {
  const Rig rig;
  const Arguments second{"--seconds", "1"};
  check_refused(rig.drive(input_header + "\n0,0,0,0\n1,50,0,0\n", second),
                "inputs.csv: line 3: throttle is 50; expected 0 to 1");
  check_refused(rig.drive(input_header + "\n2,0,0,0\n1,0,0,0\n", second), "line 3: time_s is 1");
  check_refused(rig.drive(input_header + "\n0,nan,0,0\n", second), "line 2");
  check_refused(rig.drive("time_s,throttle\n0,1\n", second), "brake");

  const std::string coast = input_header + "\n0,0,0,0\n";
  check_refused(rig.drive(coast, {}), "--seconds");
  check_refused(rig.drive(coast, {"--seconds", "1", "--telemetry", rig.path("no/out.csv")}),
                "no/out.csv: cannot write");
  check_refused(rig.drive(coast, {"--seconds", "1", "--telemetry", rig.path("inputs.csv")}),
                "would overwrite");
  CHECK(read_text(rig.path("inputs.csv")) == coast);

  const Finished warned = rig.drive(input_header + ",handbreak\n0,0,0,0,1\n", second);
  CHECK(warned.status == 0);
  CHECK(warned.err.find("handbreak") != std::string::npos);
}

TEST_CASE("tyre is within 0.5% of the load on every row of the reference forces" *
          test::needs_real_data()) {
  const auto tyre = test::real_data("tyres/passenger.tir");
  const auto forces = test::real_data("tyres/passenger_forces.csv");
  if (!tyre || !forces) {
    return;
  }
  Table expected = table_of(read_text(*forces));
  Table found = table_of(test::run("chicane", {"tyre", *tyre, "--points", *forces}).out);
  REQUIRE(found["Fz_N"] == expected["Fz_N"]);
  for (std::size_t row = 0; row < expected["Fz_N"].size(); ++row) {
    CAPTURE(row);
    for (const char* force : {"Fx_N", "Fy_N"}) {
      CHECK(std::abs(found[force][row] - expected[force][row]) < 0.005 * expected["Fz_N"][row]);
    }
  }
}

TEST_CASE("tyre prints the forces of a .tir file, or of a car's axle") {
  const Rig rig;
  const std::string points = rig.write("points.csv", point_header + "2943,0.1,0,0\n0,0.1,0.1,0\n");
  const std::string tir = rig.write(
      "plain.tir",
      "FITTYP=6\nFNOMIN=2943\nPCX1=1.6\nPDX1=1.2\nPEX1=0.4\nPKX1=23.04\nPCY1=1.3\nPDY1=1\n"
      "PKY1=-20\nPKY2=2\n");
  const double expected_n =
      2943 * 1.2 * std::sin(1.6 * std::atan(1.2 - 0.4 * (1.2 - std::atan(1.2))));
  for (const Finished& run : {test::run("chicane", {"tyre", tir, "--points", points}),
                              test::run("chicane", {"tyre", rig.path("car.toml"), "--axle", "front",
                                                    "--points", points})}) {
    CHECK(run.out.starts_with("Fz_N,kappa,alpha_rad,gamma_rad,Fx_N,Fy_N\n2943,0.1,0,0,"));
    CHECK(table_of(run.out)["Fx_N"][0] == doctest::Approx(expected_n).epsilon(1e-4));
    CHECK(run.out.ends_with("\n0,0.1,0.1,0,0.00,0.00\n"));
  }
  check_refused(test::run("chicane", {"tyre", "gt", "--points", points}), "--axle");
  rig.write("points.csv", point_header + "4000,0,8,0\n");
  check_refused(test::run("chicane", {"tyre", tir, "--points", points}), "line 2: alpha_rad is 8");
}

}  // namespace
}  // namespace chicane
