#include "server/archive/weekend.hpp"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "server/base/parse_utc.hpp"
#include "shared/race/race_settings.hpp"

namespace chicane {
namespace {

constexpr std::array<std::string_view, 3> weekend_order{"practice", "qualifying", "race"};

/// A room that its drivers have left also stops its session. The next visitor's is no restart.
constexpr std::chrono::hours max_wait_for_restart{1};

}  // namespace

bool share_a_weekend(std::string_view earlier_summary, std::string_view later_summary) try {
  const nlohmann::json earlier = nlohmann::json::parse(earlier_summary);
  const nlohmann::json later = nlohmann::json::parse(later_summary);
  const auto stage_of = [](const nlohmann::json& summary) {
    return std::ranges::find(weekend_order, summary.at("session").get<std::string>());
  };
  if (earlier.at("track") != later.at("track") || stage_of(later) == weekend_order.end()) {
    return false;
  }
  if (stage_of(earlier) != stage_of(later)) {
    return stage_of(earlier) < stage_of(later);
  }
  const auto stopped = parse_utc(earlier.at("ended_utc").get<std::string>());
  const auto ended = parse_utc(later.at("ended_utc").get<std::string>());
  const std::chrono::seconds length(later.at("ticks").get<Tick>() / ticks_per_second);
  return earlier.at("complete") == false && stopped && ended &&
         *ended - length - *stopped <= max_wait_for_restart;
} catch (const nlohmann::json::exception&) {
  return false;
}

}  // namespace chicane
