// Gathers cars from any worlds, so that their sensors are read a few at a time.
#pragma once

#include <array>
#include <span>

#include "client/capi/local_scene.hpp"

namespace chicane {

class SensorQueue {
 public:
  /// The observation is written by the next `flush` at the latest.
  void add(const LocalScene& scene, const Viewpoint& viewpoint) {
    if (count_ == waiting_.size() || &scene != scene_) {
      flush();
    }
    scene_ = &scene;
    waiting_[count_++] = viewpoint;
  }

  void flush() {
    if (count_ > 0) {
      scene_->sensors.read(*scene_->survey, std::span(waiting_).first(count_));
      count_ = 0;
    }
  }

 private:
  const LocalScene* scene_ = nullptr;
  std::array<Viewpoint, max_sensing_cars> waiting_{};
  std::size_t count_ = 0;
};

}  // namespace chicane
