// `chicane track`: checks and describes a track, draws its map, and saves it.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "client/cli/commands.hpp"
#include "client/cli/content_file.hpp"
#include "client/cli/plot_file.hpp"
#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utf8.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/cli/output.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/physics/track/pit_lane.hpp"
#include "shared/tools/plot/lap_sheet.hpp"
#include "shared/tools/plot/track_map.hpp"

namespace chicane {
namespace {

struct TrackArguments {
  ContentOptions content;
  std::string svg;
  std::string out;
  bool list = false;
  bool json = false;
};

struct Figures {
  double min_width_m = max_road_width_m;
  double max_width_m = 0;
  double min_radius_m = max_lap_m;
  double height_range_m = 0;
  double max_slope_deg = 0;
  double max_banking_deg = 0;
};

double in_degrees(float slope) {
  return atan(abs(slope)) / rad_per_deg;
}

Figures measure(const Track& track) {
  Figures figures;
  float lowest_m = max_track_height_m;
  float highest_m = -max_track_height_m;
  for (std::uint32_t i = 0; i < track.segment_count(); ++i) {
    const TrackSegment& segment = track.segment(i);
    const TrackSegment& next = track.segment(track.next(i));
    const Vec2 chord_m = next.centre_m - segment.centre_m;
    const float turn_rad =
        abs(cross(normalised(chord_m), normalised(next.next_centre_m - next.centre_m)));
    const float width_m = segment.left_road_m + segment.right_road_m;
    figures.min_width_m = min(figures.min_width_m, width_m);
    figures.max_width_m = max(figures.max_width_m, width_m);
    figures.min_radius_m = min(figures.min_radius_m, length(next.next_centre_m - segment.centre_m) /
                                                         max(2 * turn_rad, 1e-6F));
    figures.max_slope_deg = max(figures.max_slope_deg,
                                in_degrees((next.height_m - segment.height_m) / length(chord_m)));
    figures.max_banking_deg = max(figures.max_banking_deg, in_degrees(segment.bank));
    lowest_m = min(lowest_m, segment.height_m);
    highest_m = max(highest_m, segment.height_m);
  }
  figures.height_range_m = highest_m - lowest_m;
  return figures;
}

double to_hundredths(double value) {
  return std::round(value * 100) / 100;
}

/// As a room with every seat has it, or why it can have none.
Result<Track> with_usual_pit_lane(const Track& track) {
  const Result<PitLaneSpec> spec = choose_pit_lane(track, most_pit_boxes);
  CHICANE_TRY(spec);
  return with_pit_lane(track, *spec);
}

Json pit_lane_json(const Track& track) {
  const PitLane& lane = *track.pit_lane();
  return {{"side", lane.spec.on_left ? "left" : "right"},
          {"entry_m", lane.spec.entry_m},
          {"exit_m", lane.spec.exit_m},
          {"limit_kph", lane.spec.limit_kph},
          {"boxes", lane.box_count},
          {"placed", track.spec().placed_pit_lane.has_value()}};
}

void print_as_json(const Track& track, const Result<Track>& with_lane, const ImportLog& log) {
  const Figures figures = measure(track);
  print_json({{"name", track.spec().name},
              {"id", format_hex(track_id(track.spec()))},
              {"length_m", to_hundredths(track.length_m())},
              {"min_width_m", to_hundredths(figures.min_width_m)},
              {"max_width_m", to_hundredths(figures.max_width_m)},
              {"min_radius_m", to_hundredths(figures.min_radius_m)},
              {"height_range_m", to_hundredths(figures.height_range_m)},
              {"max_slope_deg", to_hundredths(figures.max_slope_deg)},
              {"max_banking_deg", to_hundredths(figures.max_banking_deg)},
              {"pit_lane", with_lane ? pit_lane_json(*with_lane) : Json()},
              {"pit_lane_error", with_lane ? Json() : Json(with_lane.error().message)},
              {"warnings", log.warnings},
              {"notes", log.notes}});
}

void print_as_table(const Track& track, const Result<Track>& with_lane, const ImportLog& log) {
  const Figures figures = measure(track);
  fmt::print("name             {}\n", track.spec().name);
  fmt::print("id               {}\n", format_hex(track_id(track.spec())));
  fmt::print("length           {:.1f} m\n", track.length_m());
  fmt::print("width            {:.1f} to {:.1f} m\n", figures.min_width_m, figures.max_width_m);
  fmt::print("tightest radius  {:.1f} m\n", figures.min_radius_m);
  fmt::print("height range     {:.1f} m\n", figures.height_range_m);
  fmt::print("steepest slope   {:.1f} degrees\n", figures.max_slope_deg);
  fmt::print("most banking     {:.1f} degrees\n", figures.max_banking_deg);
  fmt::print("pit lane         {}\n",
             with_lane ? describe(*with_lane->pit_lane()) : with_lane.error().message);
  for (const std::string& note : log.notes) {
    fmt::print("note             {}\n", note);
  }
}

/// Neither output can be turned back into the source, or into the other.
void check_outputs(const TrackArguments& arguments) {
  if (!arguments.svg.empty() && arguments.svg == arguments.out) {
    give_up(fail("{}: --svg and --out name one file; expected two", printable(arguments.svg)));
  }
  if (arguments.list && !arguments.out.empty()) {
    give_up(fail("--out saves one lap; expected --circuit in place of --list"));
  }
  const std::string& right_edge = arguments.content.track_options.right_edge;
  require(check_spares_inputs("--svg", arguments.svg, {arguments.content.track, right_edge}));
  require(check_spares_inputs("--out", arguments.out, {arguments.content.track, right_edge}));
  require(check_plot_file(arguments.svg));
}

/// A file that is no map has one lap, which is the track.
std::vector<Circuit> find_circuits(const ContentOptions& content, ImportLog& log) {
  std::vector<Circuit> circuits = require(resolve_circuits(content, log));
  if (circuits.empty()) {
    const auto track = require(resolve_track(content, log));
    circuits.push_back({.name = track->spec().name, .length_m = track->length_m()});
    for (std::uint32_t i = 0; i < track->segment_count(); ++i) {
      const Vec2 centre_m = track->segment(i).centre_m;
      circuits.back().sketch.push_back({centre_m.x, centre_m.y});
    }
  }
  return circuits;
}

Exit list_track(const TrackArguments& arguments) {
  constexpr std::size_t caption_name_bytes = 24;
  ImportLog log;
  std::vector<LapSketch> sketches;
  for (const auto& [number, name, length_m, via, sketch] : find_circuits(arguments.content, log)) {
    const std::string label = number == 0 ? "-" : std::to_string(number);
    if (arguments.json) {
      print_json({{"circuit", number == 0 ? Json() : Json(number)},
                  {"length_m", to_hundredths(length_m)},
                  {"name", name},
                  {"via", via}});
    } else {
      fmt::print("{:>4}  {:>6.0f} m  {}{}{}\n", label, length_m, name,
                 via.empty()    ? ""
                 : name.empty() ? "via "
                                : ", via ",
                 fmt::join(via, ", "));
    }
    sketches.push_back(
        {fmt::format("{}: {:.0f} m  {}", label, length_m, clipped(name, caption_name_bytes)),
         sketch});
  }
  std::ranges::for_each(log.warnings, print_warning);
  if (!arguments.svg.empty()) {
    const std::string title = std::filesystem::path(arguments.content.track).filename().string();
    require(write_file(arguments.svg, draw_lap_sheet(printable(title), sketches)));
  }
  return Exit::done;
}

Exit run_track(const TrackArguments& arguments) {
  check_outputs(arguments);
  if (arguments.list) {
    return list_track(arguments);
  }
  ImportLog log;
  const auto track = require(resolve_track(arguments.content, log));
  const Result<Track> with_lane = with_usual_pit_lane(*track);
  if (!arguments.svg.empty()) {
    require(write_file(arguments.svg, draw_track_map(with_lane ? *with_lane : *track)));
  }
  if (!arguments.out.empty()) {
    const bool unchanged = arguments.content.track_options == TrackOptions();
    const std::string_view toml = unchanged ? builtin_track_source(arguments.content.track) : "";
    require(save_content(arguments.out, "track", toml, encode_track(track->spec())));
  }
  if (arguments.json) {
    print_as_json(*track, with_lane, log);
    return Exit::done;
  }
  std::ranges::for_each(log.warnings, print_warning);
  print_as_table(*track, with_lane, log);
  return Exit::done;
}

}  // namespace

void declare_track(Command command) {
  TrackArguments& arguments = set_action(command, run_track);
  command.text(
      "track", arguments.content.track,
      "A built-in name, a track file (CSV, GeoJSON, GPX, KML, OSM, TORCS, TOML or canonical), "
      "or a ghost or replay");
  add_track_option_flags(command, arguments.content.track_options);
  command.flag("--list", arguments.list, "List a map's closed laps; --svg then draws them all");
  command.text("--svg", arguments.svg, "Draw the map into this file");
  command.text("--out", arguments.out,
               "Save the canonical track, or a built-in one's source if this ends in .toml");
  command.flag("--json", arguments.json, "Print one JSON object, or one for each lap of --list");
  command.example("chicane track circuit --svg circuit.svg");
  command.example("chicane track oval --out mine.toml");
}

}  // namespace chicane
