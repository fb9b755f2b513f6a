#include "server/app/standings_table.hpp"

#include <algorithm>

#include "shared/cli/lap_text.hpp"

namespace chicane {
namespace {

std::string lap_time(std::optional<Microseconds> time_us) {
  return time_us ? format_time(*time_us) : "-";
}

std::string gap_text(SessionKind kind, const Standing& car, const Standing& leader) {
  if (kind == SessionKind::race && car.status == RaceStatus::racing) {
    return fmt::format("+{:.0f} m", std::max(leader.distance_m - car.distance_m, 0.0));
  }
  const Gap gap = gap_to_winner(kind, car, leader);
  if (gap.time_us) {
    return fmt::format("{:+.3f} s", to_seconds(*gap.time_us));
  }
  return car.status == RaceStatus::finished && gap.laps > 0
             ? fmt::format("+{} lap{}", gap.laps, gap.laps == 1 ? "" : "s")
             : "";
}

/// Which columns of an endurance race have anything to show. Only a running car has tyres.
struct StrategyColumns {
  explicit StrategyColumns(std::span<const Placing> placings) {
    for (const Placing& placing : placings) {
      const Standing& car = placing.standing;
      has_stops = has_stops || car.stops + car.stops_owed > 0;
      has_tyres = has_tyres || car.compound != Compound::none;
      has_pits = has_pits || car.in_pits || car.drive_throughs > 0;
    }
  }

  std::string cells(std::string_view stops, std::string_view tyres, std::string_view pits) const {
    return (has_stops ? fmt::format("{:>5}  ", stops) : "") +
           (has_tyres ? fmt::format("{:<6}  ", tyres) : "") +
           (has_pits ? fmt::format("{:<8}  ", pits) : "");
  }

  std::string cells(const Standing& car) const {
    std::string pits = car.in_pits ? "in " : "";
    if (car.drive_throughs > 0) {
      pits += fmt::format("{} DT", car.drive_throughs);
    }
    return cells(std::to_string(car.stops),
                 car.compound == Compound::none ? "-" : name_of(car.compound), pits);
  }

  bool has_stops = false;
  bool has_tyres = false;
  bool has_pits = false;
};

}  // namespace

// The names come last, because nobody knows how wide a terminal draws them.
std::string standings_table(std::span<const Placing> placings, Mode mode,
                            const RaceSettings& session) {
  constexpr std::string_view row = "{:>3}  {:>7}  {:>11}  {:>11}  {:>9}  {:<9}  {}{}\n";
  const SessionKind kind = mode == Mode::race ? session.kind : SessionKind::practice;
  const std::string of_laps = session.laps > 0 ? fmt::format("/{}", session.laps) : "";
  const Standing& leader = placings.front().standing;
  const StrategyColumns strategy(placings);
  std::string text = fmt::format(row, "Pos", "Laps", "Time", "Gap", "Best lap", "Status",
                                 strategy.cells("Stops", "Tyres", "Pits"), "Driver");
  for (std::size_t i = 0; i < placings.size(); ++i) {
    const Standing& car = placings[i].standing;
    const std::string gap = gap_text(kind, car, leader);
    text += fmt::format(row, i + 1, fmt::format("{}{}", car.laps, of_laps),
                        car.laps > 0 ? lap_time(car.total_us) : "-", i == 0 ? "" : gap,
                        lap_time(car.best_lap_us), name_of(car.status), strategy.cells(car),
                        printable(placings[i].driver.name));
  }
  for (std::size_t i = 0; kind == SessionKind::race && i < placings.size(); ++i) {
    text += lost_laps_note(i + 1, placings[i].standing);
  }
  return text;
}

}  // namespace chicane
