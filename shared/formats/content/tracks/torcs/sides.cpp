#include "shared/formats/content/tracks/torcs/sides.hpp"

namespace chicane {

TorcsSide::TorcsSide(const ParamSection& main, bool is_left)
    : name_(is_left ? "Left" : "Right"), prefix_(is_left ? "lside " : "rside ") {
  enter(main);
  end_m_ = main.number(prefix_ + "width").value_or(end_m_);
}

void TorcsSide::enter(const ParamSection& segment) {
  const ParamSection border = segment.section(name_ + " Border");
  border_m_ = max(border.number("width").value_or(border_m_), 0.0);
  border_style_ = border.text("style").value_or(border_style_);
  border_surface_ = border.text("surface").value_or(border_surface_);

  const ParamSection side = segment.section(name_ + " Side");
  start_m_ = segment.number(prefix_ + "start width").value_or(end_m_);
  start_m_ = side.number("start width").value_or(start_m_);
  end_m_ = segment.number(prefix_ + "end width").value_or(start_m_);
  end_m_ = side.number("end width").value_or(side.number("width").value_or(end_m_));
  surface_ = side.text("surface").value_or(segment.text(prefix_ + "surface").value_or(surface_));
}

Roadside TorcsSide::roadside(double share) const {
  const bool is_kerb = border_style_ == "curb";
  const bool is_wall = border_m_ > 0 && !is_kerb && border_style_ != "plan";
  const double room_m = is_wall ? 0 : border_m_ + lerp(start_m_, end_m_, share);
  return {.kerb_m = is_kerb ? min(border_m_, max_kerb_m) : 0,
          .barrier_m = clamp(room_m, 0, max_run_off_m)};
}

std::string_view TorcsSide::surface() const {
  const bool border_is_wider = border_style_ == "plan" && border_m_ > max(start_m_, end_m_);
  return border_is_wider ? border_surface_ : surface_;
}

}  // namespace chicane
