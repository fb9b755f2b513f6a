#include "shared/formats/content/tracks/maps/map_laps.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "shared/formats/content/tracks/closure.hpp"
#include "shared/formats/content/tracks/curve.hpp"
#include "shared/formats/content/tracks/maps/lap_search.hpp"
#include "shared/formats/content/tracks/maps/projection.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

std::string describe_line(const MapData& map, std::size_t index) {
  const MapLine& line = map.lines[index];
  const std::string& name = line.name.empty() ? line.id : line.name;
  return name.empty() ? fmt::format("the line numbered {}", index + 1) : excerpt(name);
}

class LapFinder {
 public:
  LapFinder(const MapData& map, ImportLog& log) : map_(&map), log_(&log), fault_(map.skipped) {
    for (const LineUse use : {LineUse::other, LineUse::unknown, LineUse::raceway}) {
      best_use_ = std::ranges::count(map.lines, use, &MapLine::use) > 0 ? use : best_use_;
    }
    for (const MapLine& line : map.lines) {
      if (const std::vector<GeoPoint>& points = line.points; !points.empty()) {
        const std::size_t inwards = points.size() > 1 ? 1 : 0;
        ends_[point_key(points.front())].insert(point_key(points[inwards]));
        ends_[point_key(points.back())].insert(point_key(points[points.size() - 1 - inwards]));
      }
    }
  }

  Result<std::vector<MapLap>> run() {
    for (std::uint32_t index = 0; index < map_->lines.size(); ++index) {
      sort_line(index);
    }
    const std::size_t whole = laps_.size();
    Status searched = join(roads_);
    if (!has_offer() && searched && !pit_lanes_.empty()) {
      roads_.insert(roads_.end(), pit_lanes_.begin(), pit_lanes_.end());
      searched = join(roads_);
      log_->warnings.emplace_back("the lap closes only through what is marked as a pit lane");
    } else if (!pit_lanes_.empty()) {
      log_->notes.push_back(
          fmt::format("lines that were left out as pit lanes: {}", pit_lanes_.size()));
    }
    if (!has_offer()) {
      CHICANE_TRY(fault_);
      CHICANE_TRY(searched);
      return no_lap();
    }
    for (const Status& problem : {fault_, searched}) {
      if (!problem) {
        log_->warnings.push_back(problem.error().message);
      }
    }
    laps_.insert(laps_.end(), further_layouts_.begin(), further_layouts_.end());
    number_other_laps(whole);
    return std::move(laps_);
  }

 private:
  bool has_offer() const { return std::ranges::count(laps_, true, &MapLap::offered) > 0; }

  /// A line that leads from one other line to the next is a piece, however it is shaped.
  bool is_whole_lap(const MapLine& line, const std::vector<Plan>& places) const {
    const double gap_m = length(places.back());
    if (gap_m < min_point_spacing_m) {
      return true;
    }
    const bool leads_on = ends_.at(point_key(line.points.front())).size() > 1 &&
                          ends_.at(point_key(line.points.back())).size() > 1;
    if (leads_on) {
      return line.use == LineUse::unknown && gap_m <= always_closes_m;
    }
    // OpenStreetMap repeats the first point of a closed way, so one of its lines must come nearer.
    constexpr double most_gap_share = 0.1;
    const bool is_near =
        line.use == LineUse::unknown || gap_m < most_gap_share * perimeter_m(places);
    return plainly_closes(places) || (is_near && check_closed(places));
  }

  void sort_line(std::uint32_t index) {
    const MapLine& line = map_->lines[index];
    const bool is_road = line.use == best_use_ || line.use == LineUse::unknown;
    if (!line.fault) {
      if (is_road && fault_) {
        fault_ =
            map_->lines.size() > 1 ? within(describe_line(*map_, index), line.fault) : line.fault;
      }
      return;
    }
    const LinePiece all{index, 0, static_cast<std::uint32_t>(line.points.size() - 1)};
    MapLap lap{.number = index + 1, .name = line.name, .pieces = {all}, .one_way = true};
    const std::vector<OutingLap> layouts = take_laps(line);
    if (!layouts.empty()) {
      lap.cut = layouts.front();
    }
    const std::vector<GeoPoint>& points = lap.cut ? lap.cut->points : line.points;
    const std::vector<Plan> places = project_line(points, points.front());
    lap.length_m = perimeter_m(places);
    // What is wrong with a file's only line is best said by the importer.
    const bool is_alone = map_->lines.size() == 1;
    const bool is_whole =
        lap.cut || is_whole_lap(line, places) || (is_alone && line.use == LineUse::unknown);
    if (is_whole) {
      lap.offered = is_alone || (line.use == best_use_ && lap.length_m >= min_lap_m);
      known_.insert(road_signature(*map_, all));
      for (std::size_t i = 1; i < layouts.size(); ++i) {
        MapLap& other = further_layouts_.emplace_back(lap);
        other.cut = layouts[i];
        other.length_m = perimeter_m(project_line(layouts[i].points, layouts[i].points.front()));
      }
      laps_.push_back(std::move(lap));
    }
    if (line.use == LineUse::pit_lane) {
      pit_lanes_.push_back(index);
    } else if (is_road && !(is_whole && (is_alone || line.origin != LineOrigin::mapped))) {
      roads_.push_back(index);
    }
  }

  /// A circuit relation names its lap, and still gives it where the whole map has too many.
  Status join(const std::vector<std::uint32_t>& lines) {
    graph_ = make_road_graph(*map_, lines);
    std::map<std::string_view, std::vector<std::size_t>> layouts;
    for (std::size_t edge = 0; edge < graph_.edges.size(); ++edge) {
      for (const std::uint32_t line : graph_.edges[edge].lines) {
        for (const std::string& name : map_->lines[line].layouts) {
          layouts[name].push_back(edge);
        }
      }
    }
    std::size_t steps_left = max_lap_search_steps;
    for (auto layout = layouts.begin(); layout != layouts.end() && steps_left > 0; ++layout) {
      std::vector<bool> open(graph_.edges.size());
      for (const std::size_t edge : layout->second) {
        open[edge] = true;
      }
      auto loops = find_loops(graph_, std::move(open), steps_left);
      if (loops && loops->size() == 1) {
        add_joined_lap(std::move(loops->front()), layout->first);
      }
    }
    steps_left = max_lap_search_steps;
    auto loops = find_loops(graph_, std::vector(graph_.edges.size(), true), steps_left);
    if (!loops) {
      return fail(
          "the lines join in too many ways to search, which is over {} laps or {} steps; expected "
          "an export of the circuit's own lines",
          max_joined_laps, max_lap_search_steps);
    }
    for (RoadLoop& loop : *loops) {
      add_joined_lap(std::move(loop), "");
    }
    return {};
  }

  void add_joined_lap(RoadLoop loop, std::string_view name) {
    const auto is_road = [&](const LinePiece& piece) {
      return map_->lines[piece.line].use == best_use_;
    };
    if (loop.length_m >= min_lap_m && std::ranges::any_of(loop.pieces, is_road) &&
        known_.insert(loop.signature).second) {
      laps_.push_back({.name = std::string(name),
                       .length_m = loop.length_m,
                       .pieces = std::move(loop.pieces),
                       .joined = true,
                       .one_way = loop.one_way});
    }
  }

  void number_other_laps(std::size_t whole) {
    const auto joined = laps_.begin() + static_cast<std::ptrdiff_t>(whole);
    std::ranges::stable_sort(joined, laps_.end(), std::ranges::greater(), &MapLap::length_m);
    std::size_t number = 0;
    for (auto lap = joined; lap != laps_.end(); ++lap) {
      do {
        lap->number = ++number;
      } while (std::ranges::binary_search(laps_.begin(), joined, number, {}, &MapLap::number));
    }
    std::ranges::sort(laps_, {}, &MapLap::number);
  }

  Error no_lap() const {
    constexpr std::size_t most_listed = 4;
    if (map_->lines.size() == 1) {
      const std::vector<GeoPoint>& points = map_->lines.front().points;
      const std::vector<Plan> places = project_line(points, points.front());
      return open_line(perimeter_m(places) - length(places.back()), length(places.back()));
    }
    std::vector<std::string> ends;
    for (const GeoPoint& end : loose_ends(*map_, graph_)) {
      ends.push_back(describe_point(end));
    }
    return fail("the lines do not close into a lap of {} m or more; {}", min_lap_m,
                ends.empty() ? "check their oneway tags"
                             : "they are open at " + first_few(ends, most_listed));
  }

  const MapData* map_;
  ImportLog* log_;
  LineUse best_use_ = LineUse::pit_lane;  // The most like a race track that the map has.
  /// For each end of a line, the next points along the lines that end there.
  std::map<std::uint64_t, std::set<std::uint64_t>> ends_;
  std::vector<std::uint32_t> roads_;
  std::vector<std::uint32_t> pit_lanes_;
  Status fault_;
  RoadGraph graph_;
  std::set<std::uint64_t> known_;
  std::vector<MapLap> laps_;
  std::vector<MapLap> further_layouts_;  // Of the logs that hold several.
};

}  // namespace

Result<std::vector<MapLap>> find_map_laps(const MapData& map, ImportLog& log) {
  return LapFinder(map, log).run();
}

}  // namespace chicane
