// `chicane lap`, `verify`, `inspect`, `replay`, `compare` and `key`, as a user runs them.
#include <algorithm>
#include <cmath>
#include <regex>

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/content/cars/load_car.hpp"
#include "tests/replay/recordings.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/track_from_text.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using test::must;
using test::numbered_key;

/// Somebody with a config folder of their own.
struct User {
  test::Finished run(const test::Arguments& arguments) const {
    return test::run("chicane", arguments, {{"XDG_CONFIG_HOME", file("config")}});
  }

  json ask(test::Arguments arguments) const {
    arguments.emplace_back("--json");
    const test::Finished finished = run(arguments);
    INFO(finished.err);
    REQUIRE(finished.status == 0);
    return finished.json_lines().back();
  }

  std::string file(std::string_view name) const { return (folder / name).string(); }

  std::string save(std::string_view name, const Bytes& bytes) const {
    must(write_file(file(name), bytes));
    return file(name);
  }

  std::string read(std::string_view name) const {
    const Bytes bytes = must(read_file(file(name), max_ghost_bytes));
    return {bytes.begin(), bytes.end()};
  }

  test::ScratchFolder folder;
};

Bytes ring_ghost(float speed_mps = 11) {
  const Ghost ghost = test::record_run({.pilot = {.speed_mps = speed_mps}}).ghosts.at(0);
  return seal_ghost(ghost, {numbered_key(9), true});
}

void expect_usage_error(const test::Finished& finished, std::string_view cause) {
  INFO(finished.err);
  CHECK(finished.status == 2);
  CHECK(finished.err == test::Contains(cause));
  CHECK(std::ranges::count(finished.err, '\n') == 1);
}

TEST_CASE("a lap is saved as a small ghost, signed by the user, that gives the same lap again") {
  const User user;
  const std::string ghost = user.file("a lap.ghost");
  const json lap = user.ask({"lap", "--out", ghost, "--name", "Zoë"});
  CHECK(lap["valid"] == true);

  const json verdict = user.ask({"verify", ghost, "--car", "gt", "--track", ghost});
  for (const char* field : {"lap_s", "ticks", "final_hash"}) {
    CHECK(verdict.at(field) == lap.at(field));
  }
  CHECK(verdict["provenance"] == "offline");
  CHECK(verdict["signed_by_driver"] == true);
  CHECK(verdict["driver"] ==
        json{{"name", "Zoë"}, {"key", user.ask({"key"})["key"]}, {"bot", true}});
  CHECK(user.ask({"lap", "--track", ghost, "--car", ghost})["final_hash"] == lap["final_hash"]);

  const json facts = user.ask({"inspect", ghost});
  CHECK(facts["file_bytes"] == fs::file_size(ghost));
  const double own_bytes = facts["file_bytes"].get<double>() - facts["content_bytes"].get<double>();
  CHECK(own_bytes * 90 / facts["duration_s"].get<double>() <= 12'000);
}

TEST_CASE("verify reports on every file of a folder, in order, and its status tells the worst") {
  const User user;
  fs::create_directories(user.file("laps/deeper"));
  Bytes ghost = ring_ghost();
  user.save("laps/a.ghost", ghost);
  user.save("laps/deeper/c", ghost);
  user.save("laps/notes.txt", {'h', 'i'});
  CHECK(user.run({"verify", user.file("laps")}).status == 0);

  user.save("laps/e.GHOST", {});
  CHECK(user.run({"verify", user.file("laps")}).status == 2);

  ghost.back() ^= 1;
  user.save("laps/b.ghost", ghost);
  const test::Finished finished = user.run({"verify", "--json", user.file("laps"), "absent"});
  CHECK(finished.status == 1);
  std::string seen;
  for (const json& line : finished.json_lines()) {
    CHECK(line.contains("reason") == !line["verified"].get<bool>());
    seen += fs::path(line["file"].get<std::string>()).filename().string();
    seen += line["verified"].get<bool>() ? " yes, " : " no, ";
  }
  CHECK(seen == "a.ghost yes, b.ghost no, c yes, e.GHOST no, absent no, ");
}

TEST_CASE("verify and replay name the checkpoint at which a ghost diverges") {
  const User user;
  Ghost ghost = test::record_run({}).ghosts.at(0);
  ++ghost.claim.spawn_seed;
  const std::string file = user.save("a.ghost", seal_ghost(ghost, {numbered_key(1)}));
  const test::Finished verified = user.run({"verify", "--json", file});
  CHECK(verified.status == 1);
  CHECK(verified.json()["first_bad_tick"] == 240);
  const test::Finished played = user.run({"replay", file});
  CHECK(played.status == 1);
  CHECK(played.err == test::Contains("by tick 240"));
}

TEST_CASE("a server's lap is witnessed only while the user trusts that server") {
  const User user;
  const std::string ghost = user.save("a.ghost", ring_ghost());
  const std::string server = format_hex(numbered_key(9).public_key());
  CHECK(user.ask({"verify", ghost})["provenance"] == "offline");
  CHECK(user.run({"verify", ghost}).out == test::Contains("the unknown server"));

  CHECK(user.ask({"key", "trust", server, "--name", "league"})["trusted"].size() == 1);
  CHECK(user.ask({"verify", ghost, "--key", "league"})["provenance"] == "witnessed");
  CHECK(user.ask({"verify", ghost})["provenance"] == "witnessed");
  CHECK(user.run({"verify", ghost, "--key", std::string(64, '1')}).status == 1);

  user.ask({"key", "distrust", "league"});
  CHECK(user.ask({"verify", ghost})["provenance"] == "offline");
  expect_usage_error(user.run({"verify", ghost, "--key", "league"}), "no server is called");
}

TEST_CASE("verify refuses a lap of another track than the one demanded") {
  const User user;
  const test::Finished finished =
      user.run({"verify", user.save("a.ghost", ring_ghost()), "--track", "circuit"});
  CHECK(finished.status == 1);
  CHECK(finished.out == test::Contains("its track is"));
}

TEST_CASE("a driver whom only an unknown server names is shown as unproved") {
  const User user;
  const std::string ghost = user.save("a.ghost", ring_ghost());
  const auto expect = [&](bool proved, std::string_view verified, std::string_view compared) {
    CHECK(user.run({"verify", ghost}).out == test::Contains(verified));
    CHECK(user.run({"compare", ghost, ghost}).out == test::Contains(compared));
    CHECK(user.ask({"verify", ghost})["driver_proved"] == proved);
    CHECK(user.ask({"compare", ghost, ghost})["b"]["driver_proved"] == proved);
  };
  expect(false, "claimed by Ada (unproved) in", ": claimed by Ada (unproved) in");
  user.ask({"key", "trust", format_hex(numbered_key(9).public_key())});
  expect(true, " by Ada in", ": Ada in");
}

/// The gt's own file with less mass, under this name.
std::string lightened_car(const User& user, const std::string& name) {
  const Bytes source = must(
      read_file(test::source_file("shared/formats/content/cars/builtin/gt.toml"), max_ghost_bytes));
  std::string text(source.begin(), source.end());
  text = std::regex_replace(text, std::regex("\nmass_kg = \\d+"), "\nmass_kg = 1100",
                            std::regex_constants::format_first_only);
  text = std::regex_replace(text, std::regex("name = \"gt\""), "name = \"" + name + "\"");
  return user.save(name + ".toml", Bytes(text.begin(), text.end()));
}

TEST_CASE("every report says that a lighter car named gt is not the built-in one") {
  const User user;
  const std::string honest = user.save("honest.ghost", ring_ghost());
  const std::string light = user.file("light.ghost");
  const std::string car = lightened_car(user, "gt");
  user.ask({"lap", "--track", honest, "--car", car, "--out", light});
  const std::string gt_id = user.ask({"car", "gt"})["id"];
  const std::string light_id = user.ask({"car", car})["id"];
  const std::string warning =
      fmt::format("the car gt [{:.16}] is not the built-in gt [{:.16}]; it is a different car",
                  light_id, gt_id);

  for (const test::Arguments& arguments : std::vector<test::Arguments>{
           {"verify", light}, {"inspect", light}, {"compare", honest, light}}) {
    CAPTURE(arguments.front());
    CHECK(user.run(arguments).out == test::Contains("WARNING: " + warning));
    const json report = user.ask(arguments);
    const json facts = report.value("b", report);
    CHECK(facts.at("warnings") == json{warning});
    CHECK(facts.at("content").at(1).at("id") == light_id);
    CHECK(facts.at("content").at(1).at("namesake_of").at("id") == gt_id);
  }
  CHECK(user.ask({"verify", light})["verified"] == true);
  const std::string both = user.run({"verify", honest, light}).out;
  CHECK(both == test::Contains("honest.ghost: verified: "));
  CHECK(both == test::Contains(gt_id + " (the built-in gt)"));
  CHECK(both == test::Contains("light.ghost: verified, with a warning: "));
  CHECK(both == test::Contains("2 verified (1 with a warning), 0 refused"));
  CHECK(user.run({"verify", light, "--car", car}).out ==
        test::Contains("; it is the gt that --car names"));
  user.ask({"compare", honest, light, "--svg", user.file("gap.svg")});
  CHECK(user.read("gap.svg") == test::Contains("(not the built-in gt)"));
}

TEST_CASE("verify calls out the track of a race, and each of its cars") {
  const User user;
  const std::string ring =
      "version = 1\nname = \"Oval\"\nsections = [{ left_deg = 360, radius_m = 40 }]\n";
  std::vector<std::string> warnings;
  Scene scene = test::ring_scene(2);
  scene.track = must(test::track_from_text(ring, "ring.toml"));
  scene.models.push_back(must(load_car(lightened_car(user, "RALLY"), warnings)));
  const std::string file = user.file("a.replay");
  must(must(ReplayWriter::create(file, scene, {.laps = 1}, {numbered_key(9)})).finish());

  const json verdict = user.ask({"verify", file});
  CHECK(verdict.at("warnings").size() == 2);
  const json& content = verdict.at("content");
  CHECK(content.at(0).at("namesake_of").at("name") == "oval");
  CHECK(content.at(1).at("same_as").at("name") == "gt");
  CHECK(content.at(1).at("namesake_of").is_null());
  CHECK(content.at(2).at("namesake_of").at("name") == "rally");
}

TEST_CASE("verify and compare give each driver's key, and verify a trusted server's too") {
  const User user;
  const std::string ghost = user.save("a.ghost", ring_ghost());
  const std::string ada = format_hex(numbered_key(1).public_key());
  const std::string server = format_hex(numbered_key(9).public_key());
  user.ask({"key", "trust", server, "--name", "league"});
  CHECK(user.run({"verify", ghost}).out == test::Contains("driver Ada: key " + ada));
  CHECK(user.run({"verify", ghost}).out == test::Contains("league (" + server + ")"));
  CHECK(user.run({"compare", ghost, ghost}).out == test::Contains(ada));

  test::record_race(user.file("a.replay"), 240);
  const std::string ben = format_hex(numbered_key(1).derive("Ben").public_key());
  CHECK(user.run({"verify", user.file("a.replay")}).out ==
        test::Contains("driver Ben: key " + ben));
}

TEST_CASE("an empty demand is an error, and is not dropped") {
  const User user;
  const std::string ghost = user.save("a.ghost", ring_ghost());
  for (const std::string& flag : std::vector<std::string>{"--key", "--track", "--car"}) {
    expect_usage_error(user.run({"verify", flag, "", ghost}), flag + ": it is empty");
  }
}

TEST_CASE("verify and inspect give the settings and versions that a lap was driven under") {
  const User user;
  test::Run run;
  run.scene.settings = {.seats = 1, .damage = DamageMode::off, .tcs_allowed = false};
  const std::string ghost =
      user.save("a.ghost", seal_ghost(test::record_run(run).ghosts.at(0), {numbered_key(1)}));
  for (const char* command : {"verify", "inspect"}) {
    const json facts = user.ask({command, ghost});
    CHECK(facts.at("damage") == "off");
    CHECK(facts.at("abs_allowed") == true);
    CHECK(facts.at("tcs_allowed") == false);
    CHECK(facts.at("physics_revision") == 1);
    CHECK(facts.at("format_version") == 1);
    const std::string text = user.run({command, ghost}).out;
    CHECK(text == test::Contains("damage off, ABS allowed, TCS banned"));
    CHECK(text == test::Contains(facts.at("track_id").get<std::string>().substr(0, 16)));
  }
}

TEST_CASE("verify says whether a race finished, and leaves one that is too long unchecked") {
  const User user;
  const std::string whole = test::source_file("tests/golden/shortcut.replay").string();
  CHECK(user.ask({"verify", whole})["finished"] == true);
  const std::string cut = user.file("a.replay");
  test::record_race(cut, Tick{3} * 240);
  CHECK(user.ask({"verify", cut, "--max-seconds", "3"})["finished"] == false);
  CHECK(user.run({"verify", cut}).out == test::Contains("an unfinished 3-lap race"));
  expect_usage_error(user.run({"verify", cut, "--max-seconds", "2.9"}),
                     "not checked: it lasts 3.000 s");
}

TEST_CASE("a forged ghost has no ids in the report, and fails a comparison with status 1") {
  const User user;
  Bytes ghost = ring_ghost();
  const std::string honest = user.save("a.ghost", ghost);
  ghost.back() ^= 1;
  const std::string forged = user.save("b.ghost", ghost);
  const json verdict = user.run({"verify", "--json", forged}).json();
  CHECK(verdict.at("track_id").is_null());
  CHECK(verdict.at("car_id").is_null());
  const test::Finished compared = user.run({"compare", honest, forged});
  CHECK(compared.status == 1);
  CHECK(compared.err == test::Contains("b.ghost: REFUSED"));
}

TEST_CASE("no output replaces a file that the command reads") {
  const User user;
  const std::string ghost = user.save("a.ghost", ring_ghost());
  const std::string key = user.file("k.key");
  user.ask({"key", "export", key});
  const std::string before = user.read("a.ghost") + user.read("k.key");
  for (const test::Arguments& arguments :
       std::vector<test::Arguments>{{"lap", "--key", key, "--out", key},
                                    {"lap", "--out", user.file("config/chicane/driver.key")},
                                    {"lap", "--track", ghost, "--out", ghost},
                                    {"compare", ghost, ghost, "--svg", user.file("./a.ghost")},
                                    {"track", ghost, "--svg", ghost},
                                    {"track", ghost, "--out", ghost}}) {
    expect_usage_error(user.run(arguments), "would overwrite");
  }
  CHECK(user.read("a.ghost") + user.read("k.key") == before);
}

TEST_CASE("a report that cannot be written is an error") {
  const User user;
  const std::string ghost = user.save("a.ghost", ring_ghost());
  for (const std::string& command :
       std::vector<std::string>{"verify --json", "verify", "inspect --json", "inspect"}) {
    expect_usage_error(test::run("/bin/sh", {"-c", "\"$0\" " + command + " \"$1\" >/dev/full",
                                             test::program("chicane").string(), ghost}),
                       "cannot write to standard output");
  }
}

TEST_CASE("a key is private, moves to another machine, and never replaces one without a copy") {
  const User user;
  const User other;
  const json own = user.ask({"key"});
  const json replaced = other.ask({"key"});
  CHECK(own["key"] != replaced["key"]);
  CHECK(fs::status(own["file"].get<std::string>()).permissions() ==
        (fs::perms::owner_read | fs::perms::owner_write));

  user.ask({"key", "export", user.file("backup")});
  expect_usage_error(user.run({"key", "export", user.file("backup")}), "File exists");
  CHECK(other.ask({"key", "import", user.file("backup")})["key"] == own["key"]);
  const std::string kept = other.file("config/chicane/driver.key.old1");
  CHECK(other.ask({"key", "import", kept})["key"] == replaced["key"]);

  expect_usage_error(user.run({"key", "import", user.save("junk", {'x'})}), "not a key file");
  CHECK(user.ask({"key"})["key"] == own["key"]);
}

TEST_CASE("a key takes its name with it, and gives it to a lap") {
  const User user;
  const User other;
  CHECK(user.ask({"key"})["name"].is_null());
  user.ask({"key", "export", user.file("nameless")});
  const json own = user.ask({"key", "name", "Åda #1"});
  CHECK(fs::status(own["file"].get<std::string>()).permissions() ==
        (fs::perms::owner_read | fs::perms::owner_write));
  user.ask({"key", "export", user.file("named")});
  CHECK(user.read("named") == user.read("nameless") + "name Åda #1\n");

  CHECK(other.ask({"key", "import", user.file("nameless")})["name"].is_null());
  CHECK(other.ask({"key", "import", user.file("named")})["name"] == "Åda #1");
  CHECK(other.ask({"key", "import", user.file("nameless")})["name"] == "Åda #1");
  const std::string ring = test::source_file("tests/web/ring.toml").string();
  other.ask({"lap", "--track", ring, "--out", other.file("a.ghost")});
  const json driver = other.ask({"verify", other.file("a.ghost")})["driver"];
  CHECK(driver["name"] == "Åda #1");
  CHECK(driver["key"] == own["key"]);

  const auto import_with = [&](const std::string& more) {
    must(write_file(user.file("edited"), user.read("nameless") + more));
    return other.run({"key", "import", user.file("edited")});
  };
  expect_usage_error(import_with("name A\tB\n"), "holds U+0009");
  expect_usage_error(import_with("name Ada\nname Ben\n"), "at most one more line");
  expect_usage_error(import_with(user.read("nameless")), "at most one more line");
  expect_usage_error(other.run({"key", "name", "Ada\nname Ben"}), "holds U+000A");
  CHECK(other.ask({"key"})["name"] == "Åda #1");
}

TEST_CASE("a driver can add a signature to a ghost that a server recorded") {
  const User user;
  const std::string ghost = user.save("a.ghost", ring_ghost());
  expect_usage_error(user.run({"key", "sign", ghost}), "whose key is not this one");
  must(write_file(user.file("ada.key"), "chicane-secret-key-1 01" + std::string(62, '0') + "\r\n"));
  user.ask({"key", "import", user.file("ada.key")});
  user.ask({"key", "sign", ghost});
  CHECK(user.ask({"verify", ghost})["signed_by_driver"] == true);
}

TEST_CASE("a replay ends on the same hash at any frame rate, and from any start") {
  const User user;
  const std::string file = user.file("a.replay");
  const std::string hash = format_hash(test::record_race(file, Tick{25} * 240).hashes.back());
  for (const int fps : {30, 144, 1000}) {
    const json end = user.ask({"replay", file, "--fps", std::to_string(fps)});
    CHECK(end["final_hash"] == hash);
    CHECK(end["frames"] == 25 * fps);
  }
  CHECK(user.ask({"replay", file, "--from-s", "22.5"})["final_hash"] == hash);

  user.ask({"replay", file, "--seat", "1", "--to-s", "12", "--telemetry", user.file("ben.csv")});
  CHECK(std::ranges::count(user.read("ben.csv"), '\n') == 1 + 10 * 240);  // He left after 10 s.

  expect_usage_error(user.run({"replay", file, "--from-s", "26"}), "expected at most 25.000");
  expect_usage_error(user.run({"replay", file, "--seat", "2"}), "expected 0 to 1");
  expect_usage_error(user.run({"replay", file, "--telemetry", file}), "would overwrite");
}

TEST_CASE("blending moves the car evenly, although frames take one tick or two") {
  const User user;
  const std::vector<json> lines =
      user.run({"replay", user.save("a.ghost", ring_ghost()), "--json", "--poses", "--fps", "144",
                "--from-s", "12", "--to-s", "13"})
          .json_lines();
  REQUIRE(lines.size() == 144 + 1);
  std::vector<double> steps_m;
  for (std::size_t frame = 1; frame < 144; ++frame) {
    const auto moved_m = [&](const char* axis) {
      return lines[frame][axis].get<double>() - lines[frame - 1][axis].get<double>();
    };
    steps_m.push_back(std::hypot(moved_m("x_m"), moved_m("y_m")));
  }
  CHECK(std::ranges::max(steps_m) < 1.02 * std::ranges::min(steps_m));
}

TEST_CASE("an incomplete replay plays with a warning") {
  const User user;
  test::record_race(user.file("a.replay"), 500, false);
  const test::Finished played = user.run({"replay", user.file("a.replay"), "--json"});
  CHECK(played.status == 0);
  CHECK(played.json()["ticks"] == 480);
  CHECK(played.err == test::Contains("incomplete"));
  CHECK(user.ask({"inspect", user.file("a.replay")})["complete"] == false);
  CHECK(user.run({"verify", user.file("a.replay")}).status == 1);
}

TEST_CASE("the running gap to a slower ghost grows to the difference of the lap times") {
  const User user;
  const std::string fast = user.save("fast.ghost", ring_ghost(11));
  const std::string slow = user.save("slow.ghost", ring_ghost(9));
  const auto lap_s = [&](const std::string& file) {
    return user.ask({"verify", file})["lap_s"].get<double>();
  };
  const double gap_s = lap_s(slow) - lap_s(fast);
  const json gaps = user.ask({"compare", fast, slow, "--svg", user.file("gap.svg")});
  CHECK(gaps["gap_s"].get<double>() == doctest::Approx(gap_s));
  CHECK(gaps["sector_gaps_s"][1].get<double>() == doctest::Approx(gap_s / 3).epsilon(0.1));
  CHECK(gaps["running"][50]["gap_s"].get<double>() == doctest::Approx(gap_s / 2).epsilon(0.1));
  CHECK(gaps["running"].back()["gap_s"].get<double>() == doctest::Approx(gap_s));
  CHECK(user.read("gap.svg") == test::Contains("speed (m/s)"));
}

TEST_CASE("a missing or foreign file gets one line and status 2") {
  const User user;
  const std::string text = user.save("notes.txt", Bytes(100, 'a'));
  for (const char* command : {"inspect", "replay", "verify"}) {
    expect_usage_error(user.run({command, user.file("absent")}), "No such file");
    expect_usage_error(user.run({command, text}), "expected a Chicane ghost or replay");
  }
  expect_usage_error(user.run({"compare", text, text}), "expected a Chicane ghost or replay");
  expect_usage_error(user.run({"lap", "--name", "a\tb"}), "expected printable");
}

}  // namespace
}  // namespace chicane
