#include "server/room/stewarding.hpp"

#include "shared/base/format.hpp"
#include "shared/crypto/folded_name.hpp"
#include "shared/text/text.hpp"

namespace chicane {

Result<Placing> placing_of(std::string_view driver, std::span<const Placing> placings) {
  std::vector<Placing> named;
  std::ranges::copy_if(placings, std::back_inserter(named),
                       [&](const Placing& placing) { return answers_to(placing.driver, driver); });
  if (named.empty()) {
    return fail("nobody called {} has a car in this session", excerpt(driver));
  }
  if (named.size() > 1) {
    std::erase_if(named,
                  [](auto& placing) { return placing.standing.status != RaceStatus::racing; });
  }
  if (named.size() != 1) {
    return fail("several drivers in this session are called {}; give a key from its results",
                excerpt(driver));
  }
  return named.front();
}

Result<Decision> draft_decision(const Ruling& ruling, const std::string& session_id,
                                std::span<const Placing> placings) {
  const Result<Placing> placing = placing_of(ruling.driver, placings);
  CHICANE_TRY(placing);
  const Standing& standing = placing->standing;
  const Decision decision{.kind = ruling.kind,
                          .session_id = session_id,
                          .key = format_hex(placing->driver.key),
                          .name = placing->driver.name,
                          .penalty_us = std::max(ruling.penalty_us, -standing.penalty_us),
                          .reason = ruling.reason};
  if (ruling.kind == DecisionKind::penalty && decision.penalty_us == 0) {
    return fail("{} has no penalty to take back", decision.name);
  }
  if (ruling.kind == DecisionKind::disqualification &&
      standing.status == RaceStatus::disqualified) {
    return fail("{} is disqualified already", decision.name);
  }
  return decision;
}

}  // namespace chicane
