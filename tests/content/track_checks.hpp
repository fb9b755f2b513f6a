// What the tests of the track importers share.
#pragma once

#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "shared/base/format.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/physics/track/ribbon.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {

struct Imported {
  std::shared_ptr<const Track> track;  // Null if it was refused.
  std::string error;
  std::string warnings;
  std::string notes;

  const Track& operator*() const {
    REQUIRE_MESSAGE(track, error);
    return *track;
  }
  const Track* operator->() const { return &**this; }

  std::string id() const { return format_hex(track_id((**this).spec())); }
  CrossSection at(float station_m) const { return section_at(**this, station_m); }
  /// In the file's own coordinates.
  Position place_m(float station_m) const {
    return at(station_m).centre_m + track->spec().origin_m;
  }
};

template <class Load>
Imported imported_by(Load load) {
  ImportLog log;
  const auto track = load(log);
  Imported imported{track ? *track : nullptr, track ? "accepted" : track.error().message};
  for (const std::string& warning : log.warnings) {
    imported.warnings += warning + "\n";
  }
  for (const std::string& note : log.notes) {
    imported.notes += note + "\n";
  }
  return imported;
}

inline Imported import_text(const std::string& text, const char* file,
                            const TrackOptions& options = {}) {
  const Bytes bytes(text.begin(), text.end());
  return imported_by([&](ImportLog& log) { return import_track(bytes, file, options, log); });
}

inline Imported load(std::string_view name_or_path, const TrackOptions& options = {}) {
  return imported_by([&](ImportLog& log) { return load_track(name_or_path, options, log); });
}

/// To a thousandth.
inline doctest::Approx about(double value) {
  return doctest::Approx(value).epsilon(1e-3);
}

/// The text with the first `from` in it changed.
inline std::string edited(std::string text, std::string_view from, std::string_view to) {
  REQUIRE(text == Contains(from));
  return text.replace(text.find(from), from.size(), to);
}

inline bool runs_anticlockwise(const Track& track) {
  double twice_area_m2 = 0;
  for (std::uint32_t i = 0; i < track.segment_count(); ++i) {
    twice_area_m2 += cross(track.segment(i).centre_m, track.segment(i).next_centre_m);
  }
  return twice_area_m2 > 0;
}

/// A car 4.6 m by 2 m that turns on a radius of 6 m follows the centre line with its whole body
/// on the road, between barriers that are near and have no steps.
inline void check_drivable(const Track& track) {
  float tightest_per_m = 0;
  float least_room_m = 100;
  float farthest_barrier_m = 0;
  float steepest_barrier = 0;
  for (std::uint32_t i = 0; i < track.segment_count(); ++i) {
    const TrackSegment& here = track.segment(i);
    const TrackSegment& next = track.segment(track.next(i));
    const float turn_per_m = abs(cross(here.forward, here.next_forward)) / here.length_m;
    tightest_per_m = max(tightest_per_m, turn_per_m);
    const float swept_m = 1 + square(4.6F / 2) * turn_per_m / 2;
    least_room_m = min(least_room_m, min(here.left_road_m, here.right_road_m) - swept_m);
    farthest_barrier_m = max(farthest_barrier_m, max(here.left_barrier_m - here.left_road_m,
                                                     here.right_barrier_m - here.right_road_m));
    const float left_m = next.left_barrier_m - here.left_barrier_m - here.left_road_change_m;
    const float right_m = next.right_barrier_m - here.right_barrier_m - here.right_road_change_m;
    steepest_barrier = max(steepest_barrier, max(abs(left_m), abs(right_m)) / here.length_m);
  }
  CHECK(1 / tightest_per_m > 6);
  CHECK(least_room_m > 0);
  CHECK(farthest_barrier_m <= 20);
  CHECK(steepest_barrier < 0.5F);
}

}  // namespace chicane::test
