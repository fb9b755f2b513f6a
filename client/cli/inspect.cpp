
#include "client/cli/commands.hpp"
#include "client/cli/content_report.hpp"
#include "client/cli/replay_text.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/replay/replay_file.hpp"

namespace chicane {
namespace {

struct InspectOptions {
  std::string file;
  bool json = false;
};

std::uint64_t content_bytes(const Replay& replay) {
  return replay.content.end() - replay.content.offset;
}

Json describe(const std::string& file, const Replay& replay) {
  const ReplayHeader& header = replay.header;
  Json line{{"file", file},
            {"kind", header.kind()},
            {"complete", replay.trailer.has_value()},
            {"file_bytes", replay.source.size},
            {"content_bytes", content_bytes(replay)},
            {"ticks", replay.ticks},
            {"duration_s", to_seconds(time_at(replay.ticks))},
            {"final_hash", format_hash(replay.final_hash)},
            {"track", replay.scene.track->spec().name},
            {"track_id", format_hex(replay.track_id)},
            {"car_id", format_hex(replay.car_ids.front())},
            {"cars", replay.entrants.size()},
            {"models", Json::array()},
            {"drivers", Json::array()},
            {"signer", format_hex(header.signer)},
            {"live", header.live}};
  line.update(conditions_json(replay));
  line.update(content_json(recognise_content(replay.scene)));
  for (std::size_t model = 0; model < replay.car_ids.size(); ++model) {
    line["models"].push_back({{"name", replay.scene.models[model]->spec().name},
                              {"id", format_hex(replay.car_ids[model])}});
  }
  for (const Identity& driver : replay.entrants) {
    line["drivers"].push_back(driver_json(driver));
  }
  if (header.ghost) {
    line["lap"] = header.ghost->lap;
    line["lap_s"] = to_seconds(header.ghost->lap_us);
  } else {
    line["episode"] = episode_json(replay);
    line["session"] = name_of(header.race->kind);
    line.update(limits_json(*header.race));
  }
  return line;
}

void print_row(std::string_view label, const std::string& value) {
  fmt::print("{:<9} {}\n", label, printable(value));
}

void print_description(const Replay& replay) {
  const ReplayHeader& header = replay.header;
  if (header.ghost) {
    print_row("ghost", fmt::format("{}, lap {} of its run", format_time(header.ghost->lap_us),
                                   header.ghost->lap));
  } else if (header.episode) {
    print_row("episode", header.episode->race ? fmt::format("{} of {}", name_of(header.race->kind),
                                                            format_limits(*header.race))
                                              : "scored as a practice");
  } else {
    print_row(name_of(header.race->kind), format_limits(*header.race));
  }
  fmt::print("{}", setup_lines(replay));
  print_row("length", fmt::format("{} ({} ticks){}", format_time(time_at(replay.ticks)),
                                  replay.ticks, replay.trailer ? "" : "; INCOMPLETE"));
  const std::vector<Recognition> content = recognise_content(replay.scene);
  for (const Recognition& item : content) {
    print_row(name_of(item.content.kind), item.content.name + "  " + describe_id(item));
  }
  fmt::print("{}", namesake_lines(content));
  print_row("settings", format_settings(header.settings));
  print_row("needs", format_versions(replay.versions));
  for (const Identity& driver : replay.entrants) {
    print_row("driver", format_driver(driver) + "  " + format_hex(driver.key));
  }
  print_row("signer", format_hex(header.signer) + (header.live ? " (live)" : ""));
  print_row("hash", format_hash(replay.final_hash));
  print_row("size", fmt::format("{} bytes, of which {} are the track and car", replay.source.size,
                                content_bytes(replay)));
  fmt::print("This is what the file says of itself; 'chicane verify' checks it.\n");
}

Exit run_inspect(const InspectOptions& options) {
  const Replay replay = require(open_replay_file(options.file));
  if (options.json) {
    print_json(describe(options.file, replay));
  } else {
    print_description(replay);
  }
  return Exit::done;
}

}  // namespace

void declare_inspect(Command command) {
  InspectOptions& options = set_action(command, run_inspect);
  command.example("chicane inspect lap.ghost");
  command.required_text("file", options.file, "A ghost or a replay");
  command.flag("--json", options.json, "Prints one JSON object");
}

}  // namespace chicane
