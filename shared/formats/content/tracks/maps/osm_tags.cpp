#include "shared/formats/content/tracks/maps/osm_tags.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "shared/base/utf8.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// In lower case, with one space round each word of ASCII letters and of other scripts.
std::string spaced_words(std::string_view text) {
  std::string words = " ";
  for (const char letter : lower_case(text) + " ") {
    if ((letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) >= 0x80) {
      words += letter;
    } else if (!words.ends_with(' ')) {
      words += ' ';
    }
  }
  return words;
}

LineUse use_of(const MapLine& line, const OsmTags& tag) {
  if (lower_case(tag("area")) == "yes" || !tag("building").empty()) {
    return LineUse::other;
  }
  if (names_pit_lane(line.name) || names_pit_lane(tag("raceway")) ||
      names_pit_lane(tag("service"))) {
    return LineUse::pit_lane;
  }
  if (lower_case(tag("highway")) == "raceway") {
    return LineUse::raceway;
  }
  constexpr std::array other_keys{"highway", "landuse", "leisure",  "natural",
                                  "barrier", "railway", "waterway", "amenity"};
  return std::ranges::any_of(other_keys, [&](const char* key) { return !tag(key).empty(); })
             ? LineUse::other
             : LineUse::unknown;
}

/// A number and its unit, which is the metre if there is none. The units are those of the page
/// "Map features/Units" of OpenStreetMap's wiki, with the spellings that it discourages.
std::optional<double> length_of(std::string_view text) {
  constexpr auto units_m = std::to_array<std::pair<std::string_view, double>>({{"", 1},
                                                                               {"m", 1},
                                                                               {"metre", 1},
                                                                               {"metres", 1},
                                                                               {"meter", 1},
                                                                               {"meters", 1},
                                                                               {"km", 1000},
                                                                               {"kilometre", 1000},
                                                                               {"kilometres", 1000},
                                                                               {"kilometer", 1000},
                                                                               {"kilometers", 1000},
                                                                               {"mi", 1609.344},
                                                                               {"mile", 1609.344},
                                                                               {"miles", 1609.344},
                                                                               {"nmi", 1852},
                                                                               {"'", 0.3048},
                                                                               {"ft", 0.3048},
                                                                               {"feet", 0.3048},
                                                                               {"\"", 0.0254},
                                                                               {"in", 0.0254}});
  for (const auto& [unit, unit_m] : units_m) {
    if (text.ends_with(unit)) {
      if (const auto count = parse_number(trimmed(text.substr(0, text.size() - unit.size())))) {
        return *count * unit_m;
      }
    }
  }
  return std::nullopt;
}

/// Such as 12, 10.5 m, 9,5 or 32'6". Nothing if it is not a road's width.
std::optional<double> width_of(std::string_view tag) {
  std::string text = lower_case(trimmed(tag));
  std::ranges::replace(text, ',', '.');
  std::optional<double> width_m = length_of(text);
  if (const std::size_t feet_end = text.find('\'');
      feet_end != std::string::npos && text.ends_with('"')) {
    const std::optional<double> feet_m = length_of(text.substr(0, feet_end + 1));
    const std::optional<double> inches_m = length_of(text.substr(feet_end + 1));
    if (feet_m && inches_m && *inches_m >= 0) {
      width_m = *feet_m + *inches_m;
    }
  }
  return width_m && check_road_width(*width_m) ? width_m : std::nullopt;
}

}  // namespace

void OsmTags::add(std::string_view key, std::string_view value) {
  values_.emplace(lower_case(key), clipped(value, max_map_name_bytes));
}

std::string_view OsmTags::operator()(std::string_view key) const {
  const auto found = values_.find(key);
  return found == values_.end() ? std::string_view() : found->second;
}

void apply_way_tags(MapLine& line, const OsmTags& tag) {
  line.name = tag("name");
  line.use = use_of(line, tag);
  line.width_tag = tag("width");
  line.width_m = width_of(line.width_tag);
  const std::string one_way = lower_case(tag("oneway"));
  const bool backwards = one_way == "-1" || one_way == "reverse";
  line.one_way = backwards || one_way == "yes" || one_way == "true" || one_way == "1";
  if (backwards) {
    std::ranges::reverse(line.points);
  }
}

bool is_circuit_relation(const OsmTags& tag) {
  return tag("type") == "circuit" || tag("highway") == "raceway" || tag("route") == "raceway";
}

void apply_membership(MapLine& line, std::string_view relation, std::string_view role) {
  if (names_pit_lane(role)) {
    line.use = LineUse::pit_lane;
  }
  if (line.use == LineUse::pit_lane || !(role.empty() || role == "forward" || role == "backward")) {
    return;
  }
  // A street's own rule of the road does not hold in a race.
  if (line.use == LineUse::other) {
    line.one_way = false;
  }
  line.use = LineUse::raceway;
  if (line.layouts.size() < max_layouts_of_line) {
    line.layouts.emplace_back(relation);
  }
  if (!role.empty() && !line.one_way) {
    line.one_way = true;
    if (role == "backward") {
      std::ranges::reverse(line.points);
    }
  }
}

bool marks_start(std::string_view text) {
  constexpr std::array marks{" start ",      " finish ",      " start finish ",
                             " start line ", " finish line ", " start finish line ",
                             " s f "};
  return std::ranges::count(marks, spaced_words(text)) > 0;
}

bool names_pit_lane(std::string_view name) {
  // "Pit Straight" is part of the lap, so "pit" counts only alone or with one of these words.
  constexpr std::array phrases{
      " pit lane",        " pitlane",    " pit road",       " pit entr",       " pit exit",
      " pit in ",         " pit out ",   " boxengasse",     " boxenein",       " boxenaus",
      " voie des stands", " corsia box", " corsia dei box", " calle de boxes", " pitstraat",
      "ピットレーン",     "ピットロード"};
  const std::string words = spaced_words(name);
  return words == " pit " || words == " pits " || words == " boxes " ||
         std::ranges::any_of(
             phrases, [&](const char* phrase) { return words.find(phrase) != std::string::npos; });
}

}  // namespace chicane
