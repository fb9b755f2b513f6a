#include "shared/formats/content/tracks/adjustments.hpp"

#include "shared/formats/content/tracks/curve.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/text/text.hpp"

namespace chicane {

bool changes_road(const TrackOptions& options) {
  return options.replace_widths || options.scale != 1 || options.start_m != 0 || options.reverse;
}

std::string name_before(const std::string& name, std::string_view word) {
  constexpr std::string_view separators = " _-.,()";
  const std::string lower = " " + lower_case(name) + " ";
  const std::size_t at = lower.find(word);
  if (at == std::string::npos || separators.find(lower[at - 1]) == std::string_view::npos ||
      separators.find(lower[at + word.size()]) == std::string_view::npos) {
    return name;
  }
  const std::string ahead = name.substr(0, at - 1);
  return ahead.substr(0, ahead.find_last_not_of(separators) + 1);
}

std::string adjusted_name(std::string name, const TrackOptions& options) {
  if (!options.right_edge.empty() && !name_before(name, "left").empty()) {
    name = name_before(name, "left");
  }
  if (options.reverse) {
    return fmt::format("{} (reversed)", name);
  }
  const bool is_builtin = !builtin_track_source(name).empty();
  return fmt::format("{}{}", name, is_builtin && changes_road(options) ? " (changed)" : "");
}

Status scale_outline(Outline& outline, const TrackOptions& options) {
  const double scale = options.scale;
  if (scale == 1) {
    return {};
  }
  outline.origin_m = outline.origin_m * scale;
  for (Plan& place : outline.line) {
    place = place * scale;
  }
  for (Stretch& stretch : outline.stretches) {
    stretch.from_m *= scale;
  }
  const auto stretch_out = [&](Profile& profile, double value_scale) {
    for (Knot& knot : profile) {
      knot = {knot.at_m * scale, knot.value * value_scale, knot.rounding_m * scale};
    }
  };
  stretch_out(outline.height_m, scale);
  stretch_out(outline.left_m, scale);
  stretch_out(outline.right_m, scale);
  stretch_out(outline.bank, 1);
  stretch_out(outline.roughness_m, 1);
  for (std::size_t i = 0; i < outline.left_m.size() && !options.replace_widths; ++i) {
    CHICANE_TRY(check_road_width(outline.left_m[i].value + outline.right_m[i].value));
  }
  return check_lap_length(perimeter_m(outline.line));
}

Status adjust_outline(Outline& outline, const TrackOptions& options, ImportLog& log) {
  if (options.scale != 1) {
    log.notes.push_back(fmt::format("the file's lengths were multiplied by {}", options.scale));
  }
  if (options.replace_widths) {
    const double width_m = options.width_m.value_or(default_road_width_m);
    outline.left_m = outline.right_m = {{.value = width_m / 2}};
    log.notes.push_back(fmt::format("the road was made {} m wide all round", width_m));
  }
  if (options.start_m != 0) {
    const double lap_m = perimeter_m(outline.line);
    if (abs(options.start_m) > lap_m) {
      return fail("--track-start-m is {}; expected at most the lap's {:.0f} m, either way",
                  options.start_m, lap_m);
    }
    outline.start_m = wrapped_m(outline.start_m + options.start_m, lap_m);
    log.notes.push_back(fmt::format("the start line was moved by {} m", options.start_m));
  }
  if (options.reverse) {
    outline.reversed = true;
    log.notes.emplace_back("the direction of racing was reversed");
  }
  return {};
}

void warn_of_unused_width(const TrackOptions& options, ImportLog& log) {
  if (options.width_m && !options.replace_widths) {
    log.warnings.emplace_back(
        "the track has widths of its own, so --track-width-m changes nothing without "
        "--track-replace-widths");
  }
}

void warn_of_unused_circuit(const TrackOptions& options, ImportLog& log) {
  if (!options.circuit.empty() && options.circuit != "1") {
    log.warnings.emplace_back("the file holds one lap, so --circuit changes nothing");
  }
}

}  // namespace chicane
