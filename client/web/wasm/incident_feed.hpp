// Tells the page of the incidents that a scan finds. `Incident` in src/core/calls.ts describes
// them.
#pragma once

#include <cstddef>
#include <vector>

#include "client/web/wasm/playback.hpp"

namespace chicane {

class IncidentFeed {
 public:
  /// Lists those that are new since the last call, and again any contact that has become harder.
  void reply(const Playback& playback);

 private:
  void reply_contacts(const Playback& playback);
  void reply_endurance(const Playback& playback);

  // What the page has been told.
  std::vector<float> closings_mps_;  // For each contact.
  std::size_t penalties_ = 0;
  std::size_t incidents_ = 0;
  std::size_t resumes_ = 0;
  std::size_t stops_ = 0;
  std::size_t safety_cars_ = 0;
};

}  // namespace chicane
