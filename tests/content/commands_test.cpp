// `chicane track` and `chicane car`, run as a user would.
#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "tests/cars/sample_car.hpp"
#include "tests/content/stadium.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace chicane::test {
namespace {

using doctest::Approx;

std::string text_of(const std::filesystem::path& file) {
  const Result<Bytes> bytes = read_file(file, 1'000'000);
  REQUIRE(bytes);
  return {bytes->begin(), bytes->end()};
}

TEST_CASE("a track is described, drawn and saved, and the saved one is the same track") {
  const ScratchFolder folder;
  const std::string source = folder / "Mañana ring.TOML";
  REQUIRE(write_file(source,
                     "sections = [{ left_deg = 180, radius_m = 100, rise_m = 5 },\n"
                     "            { left_deg = 180, radius_m = 100, rise_m = -5 }]\n"
                     "road = { width_m = 9, banking_deg = -7, blend_m = 10 }"));
  const Finished first = run("chicane", {"track", source, "--json", "--svg", folder / "map.svg",
                                         "--out", folder / "ring.track"});
  REQUIRE(first.status == 0);
  const auto figures = first.json();
  CHECK(figures["name"] == "Mañana ring");
  CHECK(figures["id"].get<std::string>().size() == 64);
  CHECK(figures["length_m"].get<double>() == Approx(628.4).epsilon(1e-3));
  CHECK(figures["min_width_m"] == 9);
  CHECK(figures["min_radius_m"].get<double>() == Approx(100).epsilon(0.05));
  CHECK(figures["height_range_m"].get<double>() == Approx(5).epsilon(0.02));
  CHECK(figures["max_slope_deg"] == 0.91);
  CHECK(figures["max_banking_deg"] == 7);
  CHECK(figures["warnings"].empty());
  CHECK(text_of(folder / "map.svg") == Contains("<title>Mañana ring</title>"));
  CHECK(run("chicane", {"track", folder / "ring.track", "--json"}).json() == figures);
}

TEST_CASE("a car is saved with its tyre, and the saved one drives as its source does") {
  const ScratchFolder folder;
  const std::string source = folder / "mine.toml";
  const std::string saved = folder / "mine.car";
  REQUIRE(write_file(folder / "slick.tir", sample_tir));
  REQUIRE(write_file(source, car_without_curves + "[tyre]\nfile = 'slick.tir'"));
  const auto drive = [](const std::string& car) {
    return run("chicane", {"drive", "--car", car, "--seconds", "1", "--speed-mps", "9", "--json"})
        .json();
  };
  const auto described = run("chicane", {"car", source, "--out", saved, "--json"}).json();
  const auto driven = drive(source);
  CHECK(described["name"] == "sample");
  CHECK(described["id"].get<std::string>().size() == 64);
  CHECK(run("chicane", {"car", source, "--out", source}).err == Contains("would overwrite"));

  std::filesystem::remove(folder / "slick.tir");
  CHECK(run("chicane", {"car", saved, "--json"}).json() == described);
  CHECK(drive(saved) == driven);
}

TEST_CASE("warnings go to stderr, or into the JSON") {
  const Finished plain = run("chicane", {"track", "oval", "--track-width-m", "9"});
  CHECK(plain.out == Contains("oval"));
  CHECK(plain.err == Contains("--track-width-m changes nothing"));
  CHECK(run("chicane", {"track", "oval", "--track-width-m", "9", "--json"})
            .json()["warnings"]
            .size() == 1);
}

TEST_CASE("a broken track gets one line and status 2") {
  const ScratchFolder folder;
  REQUIRE(write_file(folder / "t.csv", "x_m,y_m,w_tr_right_m,w_tr_left_m\n1,oops,3,4\n"));
  const Finished broken = run("chicane", {"track", folder / "t.csv", "--json"});
  CHECK(broken.status == 2);
  CHECK(broken.out.empty());
  CHECK(broken.err == Contains("t.csv: line 2: y_m is \"oops\""));
  CHECK(broken.err.find('\n') == broken.err.size() - 1);
  CHECK(run("chicane", {"track", "oval", "--svg", folder / "none/map.svg"}).status == 2);
}

TEST_CASE("a built-in car or track gives out its source, and never over an edited one") {
  for (const auto& [kind, name] : {std::pair{"car", "gt"}, std::pair{"track", "oval"}}) {
    const ScratchFolder folder;
    const std::string mine = folder / "mine.toml";
    const auto builtin = run("chicane", {kind, name, "--out", mine, "--json"}).json();
    const std::string source = text_of(mine);
    CHECK(source == text_of(source_file(
                        fmt::format("shared/formats/content/{}s/builtin/{}.toml", kind, name))));
    CHECK(run("chicane", {kind, mine, "--json"}).json()["id"] == builtin["id"]);
    CHECK(run("chicane", {kind, name, "--out", mine}).status == 0);

    REQUIRE(write_file(mine, source + "# Mine\n"));
    CHECK(run("chicane", {kind, name, "--out", mine}).err == Contains("would overwrite"));
    CHECK(text_of(mine) == source + "# Mine\n");
    CHECK(run("chicane", {kind, mine, "--out", folder / "copy.toml"}).err ==
          Contains("saves a binary file"));
  }
}

TEST_CASE("a map's laps are listed and drawn, and one is picked, changed and raced") {
  const ScratchFolder folder;
  const std::string map = folder / "map.osm";
  const std::string tag = R"(<tag k="highway" v="raceway"/>)";
  REQUIRE(write_file(
      map, osm_stadium(tag, osm_way(5, stadium_link(), tag + R"(<tag k="name" v="Link"/>)"))));
  const std::string listed =
      run("chicane", {"track", map, "--list", "--json", "--svg", folder / "laps.svg"}).out;
  REQUIRE(std::ranges::count(listed, '\n') == 2);
  const auto second = nlohmann::json::parse(listed.substr(listed.find('\n')));
  CHECK(second["circuit"] == 2);
  CHECK(second["length_m"].get<double>() == Approx(stadium_lap_m - 200).epsilon(1e-3));
  CHECK(second["via"][0] == "Link");
  CHECK(text_of(folder / "laps.svg") == Contains("2: 776 m"));

  const Finished chosen = run("chicane", {"track", map, "--circuit", "2", "--track-scale", "2",
                                          "--track-name", "Club", "--track-start-m", "-50"});
  CHECK(chosen.out == Contains("name             Club\n"));
  CHECK(chosen.out == Contains("length           155"));
  CHECK(chosen.out == Contains("the start line was moved by -50 m"));
  CHECK(run("chicane", {"lap", "--track", map, "--circuit", "2", "--track-reverse", "--json"})
            .json()["valid"] == true);
}

TEST_CASE("named edges are listed as one road, and other edges are told how to be named") {
  const ScratchFolder folder;
  const auto edges = [&](std::string_view left, std::string_view right) {
    const std::string file = folder / "edges.kml";
    REQUIRE(write_file(file, kml_of(kml_line(stadium_path(0, stadium_lap_m, 12, -5), left) +
                                    kml_line(stadium_path(0, stadium_lap_m, 12, 5), right))));
    return file;
  };
  const auto road = run("chicane", {"track", edges("Left", "Right"), "--list", "--json"}).json();
  CHECK(road["circuit"].is_null());
  CHECK(road["length_m"].get<double>() == Approx(stadium_lap_m).epsilon(2e-3));
  CHECK(run("chicane", {"track", edges("Inside", "Outside")}).err ==
        Contains(R"(put "left" and "right" in their names)"));
}

TEST_CASE("a plot is never saved under the name of another kind of file") {
  const ScratchFolder folder;
  const std::string car = folder / "keep.toml";
  REQUIRE(write_file(car, "name = 'mine'"));
  for (const std::string& name : {car, std::string(folder / "o.png")}) {
    for (const Finished& refused : {run("chicane", {"track", "oval", "--svg", name}),
                                    run("chicane", {"track", "oval", "--list", "--svg", name}),
                                    run("chicane", {"compare", "a", "b", "--svg", name}),
                                    run("chicane", {"lab", "abs", "--svg", name})}) {
      CHECK(refused.status == 2);
      CHECK(refused.err == Contains(name + ": --svg"));
    }
  }
  CHECK(text_of(car) == "name = 'mine'");
  CHECK_FALSE(std::filesystem::exists(folder / "o.png"));
  CHECK(run("chicane", {"track", "oval", "--svg", folder / "map.SVG"}).status == 0);
}

TEST_CASE("a config picks a map's lap by a number, with or without quotes") {
  const ScratchFolder folder;
  const std::string tag = R"(<tag k="highway" v="raceway"/>)";
  REQUIRE(write_file(folder / "map.osm", osm_stadium(tag, osm_way(5, stadium_link(), tag))));
  const auto check = [&](const std::string& circuit) {
    REQUIRE(write_file(folder / "server.toml",
                       "[[room]]\ncircuit = 1\n"
                       "tracks = ['map.osm', { track = 'map.osm', circuit = " +
                           circuit + " }]"));
    return run("chicane-server", {"--check", "--config", folder / "server.toml"});
  };
  CHECK(check("2").out == Contains("on map (circuit 1), map (circuit 2), in gt"));
  CHECK(check("'2'").out == Contains("on map (circuit 1), map (circuit 2), in gt"));
  CHECK(check("1.5").err == Contains("expected a whole number, or text in quotes"));
}

TEST_CASE("each track of a room has options of its own, over the room's") {
  const ScratchFolder folder;
  REQUIRE(
      write_file(folder / "left.kml", kml_of(kml_line(stadium_path(0, stadium_lap_m, 12, -5)))));
  REQUIRE(
      write_file(folder / "right.kml", kml_of(kml_line(stadium_path(0, stadium_lap_m, 12, 5)))));
  const auto check = [&](std::string_view text) {
    REQUIRE(write_file(folder / "server.toml", text));
    return run("chicane-server", {"--check", "--config", folder / "server.toml"});
  };
  CHECK(check(R"([[room]]
track_reverse = true
tracks = ["oval", { track = "oval", track_reverse = false },
  { track = "left.kml", track_right = "right.kml", track_start_m = 90, track_name = "Home" }]
)")
            .out == Contains("on oval (reversed), oval, Home, in gt"));
  CHECK(check("[[room]]\ntracks = [{ track = 'oval', track_start_m = 9000 }]").err ==
        Contains("at most the lap's 2410 m"));
  CHECK(check("[[room]]\ntracks = [{ track_reverse = true }]").err == Contains("track is missing"));
}

TEST_CASE("a track's pit lane is reported and drawn, or else why it has none") {
  const ScratchFolder folder;
  const Finished placed =
      run("chicane", {"track", "oval", "--track-pit-side", "left", "--track-pit-entry-m", "-200",
                      "--track-pit-exit-m", "220", "--track-pit-limit-kph", "60", "--svg",
                      folder / "map.svg", "--out", folder / "oval.track"});
  const Contains described("on the left, from -200 m to 220 m; 60 km/h; 38 boxes");
  CHECK(placed.out == described);
  CHECK(text_of(folder / "map.svg") == described);
  const auto saved = run("chicane", {"track", folder / "oval.track", "--json"}).json();
  CHECK(saved["pit_lane"]["entry_m"] == -200);
  CHECK(saved["pit_lane"]["placed"] == true);
  CHECK(run("chicane", {"track", "oval", "--json"}).json()["pit_lane"]["placed"] == false);

  REQUIRE(write_file(folder / "tiny.toml", "sections = [{ left_deg = 360, radius_m = 20 }]"));
  const auto tiny = run("chicane", {"track", folder / "tiny.toml", "--json"}).json();
  CHECK(tiny["pit_lane"].is_null());
  CHECK(tiny["pit_lane_error"].get<std::string>() == Contains("too short for a pit lane"));
}

TEST_CASE("a room's keys and the server's flags place the pit lane, and a round may not move it") {
  const ScratchFolder folder;
  const std::string config = folder / "server.toml";
  REQUIRE(write_file(config, R"([[room]]
tracks = ["oval"]
track_pit_side = "left"
track_pit_entry_m = 200
track_pit_exit_m = 800
track_pit_limit_kph = 60
)"));
  CHECK(run("chicane-server", {"--check", "--config", config}).err ==
        Contains("no pit lane fits from 200 m to 800 m: on the left, the ground"));
  CHECK(run("chicane-server", {"--check", "--config", config, "--track-pit-entry-m", "-200",
                               "--track-pit-exit-m", "200"})
            .status == 0);

  REQUIRE(write_file(config, R"([[room]]
name = "main"
[[championship]]
name = "cup"
room = "main"
round = [{ track = "oval", track_pit_side = "left" }, { track = "oval", track_pit_side = "right" }]
)"));
  CHECK(run("chicane-server", {"--check", "--config", config}).err ==
        Contains("'oval' has another pit lane"));
}

TEST_CASE("a key in the wrong table is told where it belongs") {
  const ScratchFolder folder;
  const auto error_of = [&](const std::string& text) {
    REQUIRE(write_file(folder / "server.toml", text));
    return run("chicane-server", {"--check", "--config", folder / "server.toml"}).err;
  };
  CHECK(error_of("laps = 5") == Contains("line 1: laps belongs under [[room]]\n"));
  CHECK(error_of("laps = 5\n[[room]]") == Contains("line 1: laps belongs under [[room]]\n"));
  CHECK(error_of("[[room]]\nhttp_port = 80") == Contains("http_port belongs at the top"));
}

TEST_CASE("the source is never written over") {
  const ScratchFolder folder;
  const std::string toml = "sections = [{ left_deg = 360, radius_m = 50 }]";
  REQUIRE(write_file(folder / "t.toml", toml));
  CHECK(run("chicane", {"track", folder / "t.toml", "--out", folder / "./t.toml"}).status == 2);
  CHECK(text_of(folder / "t.toml") == toml);
}

}  // namespace
}  // namespace chicane::test
