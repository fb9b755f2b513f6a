#include "client/cli/verdict_report.hpp"

#include <algorithm>

#include "client/cli/content_report.hpp"
#include "client/cli/replay_text.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

/// Only what has been proved, so that a refused file's claims are never taken for results.
void add_results(Json& line, const Verdict& verdict) {
  const Replay& replay = *verdict.replay;
  line["track_id"] = format_hex(replay.track_id);
  line["car_id"] = format_hex(replay.car_ids.front());
  line.update(conditions_json(replay));
  line["id"] = format_hex(verdict.seal->digest);
  line["signer"] = format_hex(replay.header.signer);
  line["signer_trusted"] = verdict.signer_trusted;
  line["driver_proved"] = verdict.driver_proved();
  if (const std::optional<Lap>& lap = verdict.simulation->lap) {
    line["lap_s"] = to_seconds(lap->time_us);
    line["sectors_s"] = sectors_json(lap->sector_us);
    line["driver"] = driver_json(replay.entrants.front());
    line["signed_by_driver"] = verdict.seal->signed_by_driver;
  } else {
    line["episode"] = episode_json(replay);
    line["finished"] = verdict.simulation->finished;
    line["standings"] = standings_json(replay.entrants, verdict.simulation->standings);
  }
}

std::string describe_signers(const Verdict& verdict, std::span<const TrustedServer> trusted) {
  const ReplayHeader& header = verdict.replay->header;
  const std::string key = format_hex(header.signer);
  if (header.ghost && header.ghost->driver.key == header.signer && !verdict.signer_trusted) {
    return "signed by its driver, " + key;
  }
  if (header.episode && !verdict.signer_trusted) {
    return "signed by " + key;
  }
  const auto known = std::ranges::find(trusted, header.signer, &TrustedServer::key);
  const std::string name = known != trusted.end() && !known->name.empty()
                               ? fmt::format("{} ({})", known->name, key)
                               : key;
  return fmt::format("signed by {} {}{}{}",
                     verdict.signer_trusted ? "the trusted server" : "the unknown server", name,
                     verdict.seal->signed_by_driver ? " and by its driver" : "",
                     header.live && !verdict.signer_trusted ? ", which says that it was live" : "");
}

/// Anyone can use any name, so each goes with the id or the key that it stands for.
std::string describe_names(const Replay& replay, std::span<const Recognition> content) {
  std::string text;
  for (const Recognition& item : content) {
    text += fmt::format("  {} {}: id {}\n", name_of(item.content.kind),
                        printable(item.content.name), describe_id(item));
  }
  for (const Identity& driver : distinct_drivers(replay.entrants)) {
    text += fmt::format("  driver {}: key {}\n", format_driver(driver), format_hex(driver.key));
  }
  return text;
}

std::string describe_session(const RaceSettings& race) {
  return race.duration_ticks == 0
             ? fmt::format("{}-lap {}", race.laps, name_of(race.kind))
             : fmt::format("{} of {}", name_of(race.kind), format_limits(race));
}

std::string describe_result(const Verdict& verdict, const NamedContent& first_car) {
  const Replay& replay = *verdict.replay;
  const Resimulation& simulation = *verdict.simulation;
  const std::string_view unproved = verdict.driver_proved() ? "" : " (drivers unproved)";
  if (replay.header.episode && !replay.header.episode->race) {
    return fmt::format("an episode of {}{}", format_time(time_at(replay.ticks)), unproved);
  }
  if (!simulation.lap) {
    return fmt::format("{}{} {}{}", replay.header.episode ? "an episode of " : "",
                       simulation.finished ? "a finished" : "an unfinished",
                       describe_session(*replay.header.race), unproved);
  }
  return fmt::format(
      "{} {}{} in {}", format_time(simulation.lap->time_us), verdict.driver_proved() ? "by " : "",
      format_claim(replay.entrants.front(), verdict.driver_proved()), describe_content(first_car));
}

}  // namespace

Json standings_json(std::span<const Identity> entrants, std::span<const Standing> standings) {
  Json rows = Json::array();
  for (const Standing& standing : standings) {
    rows.push_back(standing_json(rows.size() + 1, entrants[standing.entry], standing));
  }
  return rows;
}

std::string describe_standings(std::span<const Identity> entrants,
                               std::span<const Standing> standings) {
  std::string text;
  int position = 0;
  for (const Standing& standing : standings) {
    text += fmt::format("  {:>2}  {:<24} {:<9} {:>3} {:<4} {:>11}  best {}{}\n", ++position,
                        format_driver(entrants[standing.entry]), name_of(standing.status),
                        standing.laps, standing.laps == 1 ? "lap" : "laps",
                        standing.laps > 0 ? format_time(standing.total_us) : "-",
                        standing.best_lap_us ? format_time(*standing.best_lap_us) : "-",
                        standing.penalty_us != 0
                            ? fmt::format("  penalty {:.1f} s", to_seconds(standing.penalty_us))
                            : "");
  }
  return text;
}

Json verdict_json(const std::string& file, const Verdict& verdict,
                  std::span<const Recognition> content) {
  const std::optional<Replay>& replay = verdict.replay;
  const std::optional<Resimulation>& simulation = verdict.simulation;
  Json line{{"file", file},
            {"verified", verdict.verified()},
            {"kind", replay ? Json(replay->header.kind()) : Json()},
            {"ticks", simulation ? Json(simulation->ticks) : Json()},
            {"cars", replay ? Json(replay->entrants.size()) : Json()},
            {"final_hash", simulation ? Json(format_hash(simulation->final_hash)) : Json()},
            {"provenance", verdict.verified() ? Json(name_of(verdict.provenance)) : Json()},
            {"track_id", Json()},
            {"car_id", Json()}};
  if (verdict.verified()) {
    add_results(line, verdict);
    line.update(content_json(content));
    return line;
  }
  line["reason"] = verdict.reason->message;
  if (simulation && simulation->first_bad_tick) {
    line["first_bad_tick"] = *simulation->first_bad_tick;
  }
  return line;
}

std::string verdict_text(const std::string& file, const Verdict& verdict,
                         std::span<const Recognition> content,
                         std::span<const TrustedServer> trusted) {
  if (!verdict.verified()) {
    return fmt::format("{}: {}: {}\n", printable(file),
                       verdict.unchecked ? "not checked" : "REFUSED",
                       printable(verdict.reason->message));
  }
  const Replay& replay = *verdict.replay;
  const Resimulation& simulation = *verdict.simulation;
  std::string text = fmt::format(
      "{}: {}: {} at {}; hash {} after {} ticks\n", printable(file), verified_heading(content),
      describe_result(verdict, content[1].content), describe_content(content[0].content),
      format_hash(simulation.final_hash), simulation.ticks);
  text += namesake_lines(content);
  text +=
      fmt::format("  {}; {}\n", name_of(verdict.provenance), describe_signers(verdict, trusted));
  text += fmt::format("  {}; {}\n", format_settings(replay.header.settings),
                      format_versions(replay.versions));
  return text + setup_lines(replay) + describe_names(replay, content) +
         describe_standings(replay.entrants, simulation.standings);
}

}  // namespace chicane
