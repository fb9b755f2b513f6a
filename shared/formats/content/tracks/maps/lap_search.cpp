#include "shared/formats/content/tracks/maps/lap_search.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "shared/formats/content/tracks/curve.hpp"

namespace chicane {
namespace {

/// Where roads fork or merge, a sharper turn leads back up the other branch.
constexpr double most_junction_turn_deg = 120;

/// Takes each edge in turn, finds the loops through it depth first, and then closes it.
class LoopSearch {
 public:
  LoopSearch(const RoadGraph& graph, std::vector<bool> open, std::size_t& steps_left)
      : graph_(&graph),
        open_(std::move(open)),
        degrees_(graph.arcs_from.size()),
        on_path_(graph.arcs_from.size()),
        steps_left_(&steps_left) {
    for (RoadArc arc = 0; arc < 2 * open_.size(); ++arc) {
      degrees_[tail(arc)] += open_[arc / 2] ? 1 : 0;
    }
  }

  std::optional<std::vector<RoadLoop>> run() {
    spend(open_.size());
    for (std::size_t node = 0; node < degrees_.size(); ++node) {
      close_dead_end(node);
    }
    for (std::size_t edge = 0; edge < open_.size() && within_limits(); ++edge) {
      if (open_[edge]) {
        search_from(2 * edge);
        search_from(2 * edge + 1);
        close(edge);
        close_dead_end(tail(2 * edge));
        close_dead_end(head(2 * edge));
      }
    }
    return within_limits() ? std::optional(std::move(loops_)) : std::nullopt;
  }

 private:
  struct Step {
    RoadArc arc;
    std::size_t tried = 0;  // Of the arcs that leave its head.
  };

  const RoadEdge& edge_of(RoadArc arc) const { return graph_->edges[arc / 2]; }
  std::size_t tail(RoadArc arc) const { return edge_of(arc).nodes[arc % 2]; }
  std::size_t head(RoadArc arc) const { return edge_of(arc).nodes[1 - arc % 2]; }

  void spend(std::size_t steps) { *steps_left_ -= std::min(steps, *steps_left_); }
  bool within_limits() const { return *steps_left_ > 0 && loops_.size() <= max_joined_laps; }

  void close(std::size_t edge) {
    open_[edge] = false;
    --degrees_[tail(2 * edge)];
    --degrees_[head(2 * edge)];
  }

  void close_dead_end(std::size_t node) {
    while (degrees_[node] == 1) {
      const RoadArc last = *std::ranges::find_if(graph_->arcs_from[node],
                                                 [&](RoadArc arc) { return open_[arc / 2]; });
      close(last / 2);
      node = head(last);
    }
  }

  bool may_drive(RoadArc arc) const { return open_[arc / 2] && edge_of(arc).may_enter_at(arc % 2); }

  bool may_turn(RoadArc from, RoadArc to) const {
    const Plan arriving = edge_of(from).inwards[1 - from % 2] * -1.0;
    return graph_->arcs_from[tail(to)].size() <= 2 ||
           turn_deg(arriving, edge_of(to).inwards[to % 2]) <= most_junction_turn_deg;
  }

  void search_from(RoadArc first) {
    if (!may_drive(first)) {
      return;
    }
    for (std::vector<Step> path{{first}}; !path.empty() && within_limits(); spend(1)) {
      Step& step = path.back();
      const std::size_t node = head(step.arc);
      const bool is_home = node == tail(first);
      if (is_home && may_turn(step.arc, first)) {
        record(path);
      }
      on_path_[node] = !is_home && step.tried < graph_->arcs_from[node].size();
      if (!on_path_[node]) {
        path.pop_back();
        continue;
      }
      const RoadArc next = graph_->arcs_from[node][step.tried++];
      if (next / 2 != first / 2 && may_drive(next) && !on_path_[head(next)] &&
          may_turn(step.arc, next)) {
        path.push_back({next});
      }
    }
  }

  void record(const std::vector<Step>& path) {
    spend(path.size());
    RoadLoop loop;
    double as_drawn_m = 0;
    for (const Step& step : path) {
      const RoadEdge& edge = edge_of(step.arc);
      const auto& [line, from, to] = edge.piece;
      loop.pieces.push_back(step.arc % 2 == 0 ? edge.piece : LinePiece{line, to, from});
      loop.length_m += edge.length_m;
      loop.signature += edge.signature;
      loop.one_way = loop.one_way || edge.one_way_from[step.arc % 2];
      as_drawn_m += step.arc % 2 == 0 ? edge.length_m : 0;
    }
    const auto [known, is_new] = by_signature_.try_emplace(loop.signature, loops_.size());
    if (is_new) {
      loops_.push_back(std::move(loop));
    } else if (as_drawn_m > loop.length_m / 2) {
      loops_[known->second] = std::move(loop);
    }
  }

  const RoadGraph* graph_;
  std::vector<bool> open_;
  std::vector<std::size_t> degrees_;  // Of open edges, by node.
  std::vector<bool> on_path_;
  std::size_t* steps_left_;
  std::vector<RoadLoop> loops_;
  std::map<std::uint64_t, std::size_t> by_signature_;
};

}  // namespace

std::optional<std::vector<RoadLoop>> find_loops(const RoadGraph& graph, std::vector<bool> open,
                                                std::size_t& steps_left) {
  return LoopSearch(graph, std::move(open), steps_left).run();
}

}  // namespace chicane
