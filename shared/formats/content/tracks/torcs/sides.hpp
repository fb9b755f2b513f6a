// What lies beside a TORCS road: a border, then a side, and then the barrier.
#pragma once

#include <string>
#include <string_view>

#include "shared/formats/content/tracks/outline.hpp"
#include "shared/formats/content/tracks/torcs/params.hpp"

namespace chicane {

/// The left or the right. Each of its keys holds until a later segment gives another value.
class TorcsSide {
 public:
  /// `main` is the section "Main Track".
  TorcsSide(const ParamSection& main, bool is_left);

  void enter(const ParamSection& segment);

  /// At a share of the way along the segment that was entered last.
  Roadside roadside(double share) const;
  /// Of most of the ground between the road and the barrier.
  std::string_view surface() const;

 private:
  std::string name_;    // Of version 4's sections.
  std::string prefix_;  // Of version 3's keys.
  double border_m_ = 0;
  std::string_view border_style_ = "plan";
  std::string_view border_surface_ = "grass";
  double start_m_ = 0;
  double end_m_ = 0;
  std::string_view surface_ = "grass";
};

}  // namespace chicane
