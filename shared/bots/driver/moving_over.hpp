// Moving a course across the road: to its next lane, and clear of the cars alongside.
#pragma once

#include "shared/bots/driver/traffic.hpp"

namespace chicane {

class MovingOver {
 public:
  /// Call it at every survey.
  void plan_move(const Situation& now, const Course& course, const Traffic& traffic);

  /// Call it at every decision.
  void advance(const Situation& now, Course& course);

 private:
  /// The metres of offset for each unit of lane, on one side of the racing line.
  struct LaneWidth {
    float here_m = 0;
    float widest_m = 0;  // Of the places just ahead.
  };

  /// How the course is to move sideways until the next survey.
  struct Move {
    LaneWidth left;
    LaneWidth right;
    float nudge_m = 0;
    float most_mps = 0;
    float most_mps2 = 0;

    const LaneWidth& side(float lane) const { return lane < 0 ? right : left; }
  };

  Move move_;
  float lane_mps_ = 0;
  float nudge_mps_ = 0;
};

}  // namespace chicane
