// Tracks from TORCS's XML. `./run torcs` checks the real ones.
#include "shared/base/files.hpp"
#include "tests/content/stadium.hpp"
#include "tests/content/track_checks.hpp"
#include "tests/support/paths.hpp"

namespace chicane::test {
namespace {

Imported import_torcs(const std::string& text) {
  return import_text(text, "t.xml");
}

std::string torcs_track(const std::string& main, const std::string& segments) {
  return R"(<params><section name="Main Track">)" + main + R"(<section name="segments">)" +
         segments + "</section></section></params>";
}

std::string torcs_number(std::string_view key, double value, std::string_view unit = "") {
  return fmt::format(R"(<attnum name="{}" val="{}" unit="{}"/>)", key, value, unit);
}

std::string torcs_segment(std::string_view type, const std::string& keys) {
  return fmt::format(R"(<section name="s"><attstr name="type" val="{}"/>{}</section>)", type, keys);
}

std::string half_circle(const std::string& keys = "", double radius_m = 100) {
  return torcs_segment("lft",
                       torcs_number("radius", radius_m) + torcs_number("arc", 180, "deg") + keys);
}

TEST_CASE("a TORCS track keeps its shape, heights and banking") {
  const Imported track = import_torcs(torcs_stadium);
  CHECK(track->spec().name == "Stadium");
  CHECK(track.warnings.empty());
  CHECK(track->length_m() == about(stadium_lap_m));
  CHECK(length(track.place_m(394.3F) - Position{360, 60, 6}) < 0.1);
  CHECK(track.at(100).left.road_m == 5);
  // A quarter of the way along, a cubic with level ends has 5/32 of its rise.
  CHECK(std::abs(track.place_m(75).z - 6 * 5.0 / 32) < 0.01);
  CHECK(track.at(394).bank == about(std::tan(-8 * std::numbers::pi / 180)));
  CHECK(std::abs(track.at(900).bank) < 1e-3);
}

TEST_CASE("TORCS's sides, borders and surfaces hold until a segment changes them") {
  const Imported track = import_torcs(torcs_stadium);
  const auto node_at = [&](float station_m) {
    return track->spec().nodes[track.at(station_m).segment];
  };
  CHECK(track.at(150).left.barrier_m == 11);
  CHECK(track.at(150).left.kerb_m == 5);
  CHECK(track.at(150).right.barrier_m == 8);
  CHECK(track.at(390).left.kerb_m == 6.5F);
  CHECK(track.at(390).left.barrier_m == 12.5F);
  CHECK(track.at(880).left.barrier_m == 5);
  CHECK(node_at(150).surface == Surface::asphalt);
  CHECK(node_at(150).left.run_off == Surface::grass);
  CHECK(node_at(150).right.run_off == Surface::gravel);
  CHECK(node_at(880).surface == Surface::gravel);
  const auto grip = [&](Surface surface) {
    return track->spec().surfaces[static_cast<std::size_t>(surface)].grip * double{surface_step};
  };
  CHECK(grip(Surface::asphalt) == 1);
  CHECK(grip(Surface::gravel) == about(0.72 / 1.2));
}

TEST_CASE("a radius that changes is stepped as in TORCS") {
  // Two arcs of one length, with radii of 50 m and 150 m, turn half a circle in 75 pi metres. A
  // smooth spiral would take 100 pi.
  const std::string half =
      half_circle(torcs_number("end radius", 150) + torcs_number("profil steps", 2), 50);
  CHECK(import_torcs(torcs_track("", half + half))->length_m() == about(150 * std::numbers::pi));
}

TEST_CASE("a grade stays in force, and version 3 has its own keys for the sides") {
  const std::string quarter = torcs_number("radius", 100) + torcs_number("arc", 90, "deg");
  const Imported track = import_torcs(
      torcs_track(torcs_number("rside width", 7),
                  torcs_segment("lft", quarter + torcs_number("grade", 2, "%")) +
                      torcs_segment("lft", quarter) + half_circle(torcs_number("z end", 0))));
  CHECK(std::abs(track.place_m(235.6F).z - 0.02 * 235.6) < 0.02);
  CHECK(track.at(100).right.barrier_m == 7.5F + 7);
}

TEST_CASE("heights by edge give the banking") {
  const std::string edges = torcs_number("z start left", 3) + torcs_number("z end left", 3);
  const Imported track = import_torcs(torcs_track("", half_circle(edges) + half_circle()));
  CHECK(track.at(400).bank == about(3.0 / 15));
  CHECK(track.place_m(400).z == about(1.5));
}

TEST_CASE("an entity is never opened or expanded") {
  const ScratchFolder folder;
  REQUIRE(
      write_file(folder / "surfaces.xml",
                 R"(<section name="asphalt-lines"><attnum name="friction" val="0.1"/></section>)"));
  REQUIRE(write_file(folder / "t.xml",
                     edited(torcs_stadium, "surfaces.xml", (folder / "surfaces.xml").string())));
  CHECK(load((folder / "t.xml").string()).id() == import_torcs(torcs_stadium).id());
  const std::string named = edited(torcs_stadium, "\"Stadium\"", "\"&default-surfaces;\"");
  CHECK(import_torcs(named)->spec().name == "&default-surfaces;");
  CHECK(import_torcs(torcs_track("", "&road;")).error == Contains("\"&road;\" is never opened"));
}

TEST_CASE("a wrong TORCS file is refused with the place and the cause") {
  const auto error_with = [](std::string_view from, std::string_view to) {
    return import_torcs(edited(torcs_stadium, from, to)).error;
  };
  CHECK(error_with("\"300\"", "\"far\"") == Contains("line 18: lg is \"far\"; expected a number"));
  CHECK(error_with("\"ft\"", "\"ell\"") == Contains("lg is in \"ell\""));
  CHECK(error_with("\"lft\"", "\"left\"") == Contains("line 21: \"east\": its type is \"left\""));
  CHECK(error_with("\"300\"", "\"340\"") == Contains("does not close: it ends 40.0 m from"));
  CHECK(error_with("Main Track", "Engine") == Contains("such as a car"));
  CHECK(error_with(R"(length" unit="m" val="4")", R"(length" val="0.001")") ==
        Contains("more than 200000 steps"));
  CHECK(import_torcs(torcs_track("", "")).error == Contains("the lap is 0 m long"));
}

}  // namespace
}  // namespace chicane::test
