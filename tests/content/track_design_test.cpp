// Tracks from TOML, the built-in ones, and their canonical form.
#include <algorithm>
#include <numbers>

#include "shared/base/files.hpp"
#include "shared/base/random.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/physics/track/ground.hpp"
#include "tests/content/track_checks.hpp"
#include "tests/support/paths.hpp"

namespace chicane::test {
namespace {

using doctest::Approx;

constexpr double half_turn_rad = std::numbers::pi;

/// Two straights of 300 m and two half circles of 50 m. `first` is the first straight.
Imported stadium(const std::string& first, const std::string& rest = "") {
  return import_text("sections = [\n" + first +
                         ",\n{ left_deg = 180, radius_m = 50 }, { straight_m = 300 },\n"
                         "{ left_deg = 180, radius_m = 50 }]\n" +
                         rest,
                     "t.toml");
}

double slope_deg(const Imported& track, float station_m) {
  const Position step_m = track.place_m(station_m + 0.5F) - track.place_m(station_m - 0.5F);
  return std::atan2(step_m.z, length(plan(step_m))) * 180 / half_turn_rad;
}

TEST_CASE("straights and arcs lie where geometry puts them") {
  const Imported track = stadium("{ straight_m = 300 }");
  CHECK(track->length_m() == Approx(600 + 100 * half_turn_rad).epsilon(1e-4));
  CHECK(length(track.place_m(0)) < 0.001);
  CHECK(length(track.place_m(200) - Position{200, 0, 0}) < 0.002);
  CHECK(length(track.place_m(378.54F) - Position{350, 50, 0}) < 0.02);
  CHECK(track.warnings.empty());
}

TEST_CASE("two straights can be fitted to close the lap") {
  const Imported track = import_text(R"(sections = [
    { straight_m = 50, fit = true }, { right_deg = 90, radius_m = 20 },
    { straight_m = 999, fit = true }, { right_deg = 90, radius_m = 20 },
    { straight_m = 200 }, { right_deg = 90, radius_m = 20 },
    { straight_m = 100 }, { right_deg = 90, radius_m = 20 }])",
                                     "t.toml");
  CHECK(track->length_m() == Approx(600 + 40 * half_turn_rad).epsilon(1e-3));
  CHECK(length(track.place_m(281.4F) - Position{220, -70, 0}) < 0.1);
}

TEST_CASE("a section's keys hold along it, and those of [road] elsewhere") {
  const Imported track = stadium(
      "{ straight_m = 300, width_m = 20, banking_deg = -10, surface = 'ice', roughness_m = 0.05, "
      "kerb_m = 2, left = { barrier_m = 3, run_off = 'asphalt' } }",
      "[road]\nwidth_m = 8\nbarrier_m = 5\n[surfaces.ice]\ngrip = 0.25\ndrag = 0.125");
  const CrossSection own = track.at(150);
  CHECK(own.left.road_m == 10);
  CHECK(own.right.kerb_m == 12);
  CHECK(own.left.barrier_m == 13);
  CHECK(own.right.barrier_m == 15);
  CHECK(own.bank == Approx(-0.17633).epsilon(1e-4));
  CHECK(track->segment(own.segment).roughness_m == Approx(0.05).epsilon(1e-3));
  CHECK(track->segment(own.segment).road_grip == 0.25F);
  CHECK(track->segment(own.segment).road_drag == 0.125F);
  CHECK(track->segment(own.segment).left_grip == 1);

  const CrossSection usual = track.at(600);
  CHECK(usual.left.kerb_m == 4);
  CHECK(usual.left.barrier_m == 9);
  CHECK(usual.bank == 0);
  CHECK(track->segment(usual.segment).road_grip == 1);

  // The blend of 40 m is centred on the join, across the start line too.
  CHECK(track.at(0).left.road_m == 7);
  CHECK(track.at(21).left.road_m == 10);
  CHECK(track.at(-21).left.road_m == 4);
}

TEST_CASE("a curve through points meets them all") {
  const Imported track = import_text(R"(points = [
    { x_m = 1100, y_m = 0, z_m = 5 }, { x_m = 1000, y_m = 150, z_m = 5 },
    { x_m = 900, y_m = 0, z_m = 5 }, { x_m = 1000, y_m = -60, z_m = 5 }])",
                                     "t.toml");
  for (const Position point_m :
       {Position{1100, 0, 5}, {1000, 150, 5}, {900, 0, 5}, {1000, -60, 5}}) {
    double nearest_m = 100;
    for (int step = 0; step < 7000; ++step) {
      nearest_m =
          std::min(nearest_m, length(track.place_m(static_cast<float>(step) / 10) - point_m));
    }
    CHECK(nearest_m < 0.07);
  }
  check_drivable(*track);
}

TEST_CASE("wrong TOML is refused with the place and the cause") {
  const auto refusal = [](const std::string& text) { return import_text(text, "t.toml").error; };
  CHECK(stadium("{ straight_m = 300, widht_m = 9 }").error == Contains("t.toml: line 2: "));
  CHECK(stadium("{ straight_m = 300, widht_m = 9 }").error == Contains("width_m"));
  CHECK(stadium("{ straight_m = 300, width_m = 0 }").error == Contains("3 to 400"));
  CHECK(stadium("{ straight_m = 300, surface = 'mud' }").error == Contains("gravel"));
  CHECK(stadium("{ straight_m = 300, left_deg = 5 }").error == Contains("more than one of"));
  CHECK(stadium("{ left_deg = 5 }").error == Contains("radius_m"));
  CHECK(stadium("{ straight_m = 310 }").error == Contains("it ends at x = 10.00 m"));
  CHECK(stadium("{ straight_m = 300, rise_m = 2 }").error == Contains("add up to 2 m; expected 0"));
  CHECK(stadium("{ straight_m = 300, fit = true }").error == Contains("exactly two straights"));
  CHECK(stadium("{ right_deg = 10, radius_m = 90 }").error == Contains("turn by 350 degrees"));
  CHECK(stadium("{ straight_m = 100000 }").error == Contains("expected 100 to 100000 m"));
  CHECK(stadium("{ straight_m = 290, rise_m = 50 }, { straight_m = 10, rise_m = -50 }").error ==
        Contains("more than 45 degrees"));
  CHECK(stadium("{ straight_m = 300 }", "version = 2").error == Contains("version"));
  CHECK(stadium("{ straight_m = 300 }", "points = []").error == Contains("one or the other"));
  CHECK(refusal("version = 1") == Contains("sections"));
  CHECK(refusal("sections = []") == Contains("the lap is 0 m long"));
  CHECK(refusal("points = []") == Contains("at least 3 points"));
}

TEST_CASE("the built-in tracks keep their ids, and can be driven") {
  const std::vector<std::pair<std::string, std::string>> ids{
      {"circuit", "7c7bde53dc3ce3f8bf1aea87eb231bd1f478db13504e1fa2f148cc314c6feecf"},
      {"gravel", "de0c8511eda43927ff4507b9d48c115999e3b98f1dffef60a7b11a13056b4fbe"},
      {"oval", "8921120cc088fc63fbb1cda010a5c175aea73b65864c45f2c6f438b6187d6da8"},
      {"proving-ground", "07c8d718395b6900d57e3921a584c702d1ff17c092fbbe99bb037c64f6e884df"}};
  CHECK(builtin_track_names().size() == ids.size());
  for (const auto& [name, id] : ids) {
    const Imported track = load(name);
    CHECK(track->spec().name == name);
    CHECK(track.id() == id);
    CHECK(track.warnings.empty());
    check_drivable(*track);
    // A grid of 24, at 8 m a slot, stands on a straight.
    CHECK(length(track.place_m(-24 * 8) - Position{-24 * 8, 0, 0}) < 1);
  }
}

TEST_CASE("the proving ground has its straight, pad, slopes and jump where its file says") {
  const Imported ground = load("proving-ground");
  for (int station_m = 0; station_m < 6000; station_m += 100) {
    CHECK(ground.place_m(static_cast<float>(station_m)).y == 0);
    CHECK(ground.place_m(static_cast<float>(station_m)).z == 0);
  }
  for (const float station_m : {6930.0F, 7130.0F, 7325.0F}) {
    CHECK(ground.at(station_m).left.road_m == 150);
    CHECK(ground.at(station_m).right.road_m == 150);
  }
  CHECK(slope_deg(ground, 7900) == Approx(5).epsilon(0.001));
  for (const float station_m : {0.0F, 50.0F, 100.0F}) {
    CHECK(slope_deg(ground, 8560 + station_m) == Approx(15).epsilon(0.001));
    CHECK(slope_deg(ground, 8880 + station_m) == Approx(-15).epsilon(0.001));
  }
  CHECK(ground.place_m(9520).z > 0.9);
  CHECK(slope_deg(ground, 9517) == Approx(2.86).epsilon(0.01));
  CHECK(slope_deg(ground, 9523) < -5);
  CHECK(ground.place_m(9535).z == 0);
}

TEST_CASE("an unknown name gets the list of built-in tracks") {
  CHECK(load("ovel").error ==
        "ovel: there is no such file, and the built-in tracks are circuit, "
        "gravel, oval, proving-ground");
}

TEST_CASE("the examples in the manual are tracks") {
  const Result<Bytes> bytes = read_file(source_file("docs/tracks.md"), max_track_file_bytes);
  REQUIRE(bytes);
  const std::string page(bytes->begin(), bytes->end());
  int examples = 0;
  for (auto at = page.find("```toml"); at != std::string::npos; at = page.find("```toml", at)) {
    at = page.find('\n', at);
    CHECK(import_text(page.substr(at, page.find("```", at) - at), "t.toml").error == "accepted");
    ++examples;
  }
  CHECK(examples == 2);
}

TEST_CASE("a content id is BLAKE2b-256") {
  CHECK(format_hex(content_id(Bytes{'a', 'b', 'c'})) ==
        "bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319");
}

TEST_CASE("a track's id covers its numbers in the documented order, and nothing else") {
  const TrackSpec spec{.name = "unseen",
                       .origin_m = {1, 2, 3},
                       .surfaces = {{{1, 2}, {3, 4}, {5, 6}, {7, 8}, {9, 10}}},
                       .nodes = {{11,
                                  12,
                                  -1,
                                  14,
                                  15,
                                  Surface::ice,
                                  {16, 17, 18, Surface::kerb},
                                  {19, 20, 21, Surface::grass}}}};
  const std::string_view prefix = "chicane track 1\n";
  CHECK(format_hex(simulated_values(spec)) == format_hex(Bytes(prefix.begin(), prefix.end())) +
                                                  "0100020003000400050006000700080009000a00" +
                                                  "01000000" + "0b0000000c000000ffffffff0e000f04" +
                                                  "10001100120001" + "13001400150003");
}

TEST_CASE("a canonical file holds the whole track") {
  const ScratchFolder folder;
  for (const std::string_view name : builtin_track_names()) {
    const Imported source = load(name);
    REQUIRE(write_file(folder / "saved", encode_track(source->spec())));
    const Imported saved = load((folder / "saved").string());
    CHECK(saved->spec().nodes == source->spec().nodes);
    CHECK(saved->spec().surfaces == source->spec().surfaces);
    CHECK(saved->spec().name == name);
    CHECK(length(saved->spec().origin_m - source->spec().origin_m) == 0);
  }
}

TEST_CASE("the largest track fits the limit of its encoding") {
  const TrackSpec spec{.name = std::string(max_track_name_bytes, 'a'),
                       .nodes = std::vector<TrackNode>(max_track_nodes)};
  CHECK(encode_track(spec).size() <= max_encoded_track_bytes);
}

TEST_CASE("a canonical track is checked as it is decoded") {
  const TrackSpec good = load("gravel")->spec();
  const auto refusal = [&](auto change) {
    TrackSpec spec = good;
    change(spec);
    const Result<Track> track = decode_track(encode_track(spec));
    return track ? "accepted" : track.error().message;
  };
  CHECK(refusal([](TrackSpec& spec) { spec.name = "\x1b[2J"; }) == Contains("not printable"));
  CHECK(refusal([](TrackSpec& spec) { spec.origin_m.y = std::nan(""); }) == Contains("origin"));
  CHECK(refusal([](TrackSpec& spec) { spec.nodes[9].surface = Surface{200}; }) ==
        Contains("unknown kind"));
  CHECK_FALSE(decode_track({}));
}

TEST_CASE("a damaged canonical track is refused, or is still a track with solid ground") {
  const Bytes good =
      encode_track(import_text("sections = [{ left_deg = 360, radius_m = 20 }]", "t.toml")->spec());
  for (std::size_t size = 0; size < good.size() - 4; ++size) {
    CHECK_FALSE(decode_track(ByteView(good).first(size)));
  }
  bool version_named = false;
  Random random(1);
  for (std::size_t at = 0; at < good.size(); ++at) {
    Bytes damaged = good;
    damaged[at] ^= static_cast<std::uint8_t>(1 + random.below(255));
    if (const Result<Track> track = decode_track(damaged)) {
      CHECK(std::isfinite(ground_at(*track, 0, section_at(*track, 30).centre_m).clearance_m));
    } else if (track.error().message.ends_with("this Chicane reads version 1")) {
      version_named = true;
    }
  }
  CHECK(version_named);
}

}  // namespace
}  // namespace chicane::test
