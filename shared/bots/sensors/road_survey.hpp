// What the sensors work out about a track once, so that each reading is quick.
#pragma once

#include <memory>

#include "shared/bots/sensors/road_ahead.hpp"
#include "shared/bots/sensors/road_edges.hpp"

namespace chicane {

struct RoadSurvey {
  explicit RoadSurvey(const Track& track) : edges(track), profile(track) {}

  RoadEdges edges;
  RoadProfile profile;
};

/// For a bot on a server, where each heat may bring another track.
class LatestSurvey {
 public:
  const RoadSurvey& of(const std::shared_ptr<const Track>& track) {
    if (track != track_) {
      survey_ = std::make_shared<RoadSurvey>(*track);
      track_ = track;
    }
    return *survey_;
  }

 private:
  std::shared_ptr<const Track> track_;
  std::shared_ptr<const RoadSurvey> survey_;
};

}  // namespace chicane
