#include "client/cli/lap_claims.hpp"

#include "shared/cli/lap_text.hpp"
#include "shared/physics/world/damage_names.hpp"

namespace chicane {
namespace {

Json settings_claim(std::string_view damage, bool abs, bool tcs, std::uint32_t revision) {
  return {{"damage", damage},
          {"abs_allowed", abs},
          {"tcs_allowed", tcs},
          {"physics_revision", revision}};
}

Json driver_claim(const std::string& name, const std::string& key, bool bot) {
  return {{"name", name}, {"key", key}, {"bot", bot}};
}

/// A board adds the start of the key to a name that belongs to another driver.
bool is_listed_name_of(const ListedEntry& entry, const Identity& driver) {
  return entry.name.starts_with(driver.name) &&
         fmt::format("{} #{}", driver.name, entry.key).starts_with(entry.name);
}

}  // namespace

Result<std::vector<FalseClaim>> false_claims(const ListedLap& listed, const Verdict& verdict) {
  const auto& [board, entry] = listed;
  if (!verdict.verified()) {
    return *verdict.reason;
  }
  const Replay& ghost = *verdict.replay;
  if (!ghost.header.ghost || format_hex(verdict.seal->digest) != entry.ghost_id) {
    return fail("it is not the ghost that was asked for");
  }
  const WorldSettings& settings = ghost.header.settings;
  const Identity& driver = ghost.header.ghost->driver;
  const Lap& lap = *verdict.simulation->lap;
  const bool may_be_witnessed = ghost.header.live && entry.provenance == "witnessed";
  std::vector<FalseClaim> claims{
      {"time", entry.lap_s, to_seconds(lap.time_us)},
      {"sector times", entry.sectors_s, sectors_json(lap.sector_us)},
      {"mark for walls", entry.touched_wall, verdict.simulation->touched_wall},
      {"track", board.track_id, format_hex(ghost.track_id)},
      {"car", board.car_id, format_hex(ghost.car_ids.front())},
      {"settings",
       settings_claim(board.damage, board.abs_allowed, board.tcs_allowed, board.physics_revision),
       settings_claim(name_of(settings.damage), settings.abs_allowed, settings.tcs_allowed,
                      ghost.versions.physics)},
      {"driver", driver_claim(entry.name, entry.key, entry.bot),
       driver_claim(is_listed_name_of(entry, driver) ? entry.name : driver.name,
                    format_hex(driver.key), driver.bot)},
      {"signer", entry.signer, format_hex(ghost.header.signer)},
      {"provenance", entry.provenance, may_be_witnessed ? "witnessed" : "offline"},
  };
  std::erase_if(claims, [](const FalseClaim& claim) { return claim.listed == claim.proved; });
  return claims;
}

}  // namespace chicane
