#include <array>
#include <memory>

#include "client/cli/commands.hpp"
#include "client/cli/content_report.hpp"
#include "client/cli/plot_file.hpp"
#include "client/cli/replay_text.hpp"
#include "client/cli/verdict_report.hpp"
#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/replay/lap_trace.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/verify.hpp"
#include "shared/tools/plot/chart.hpp"

namespace chicane {
namespace {

// How many equal stretches the lap is cut into.
constexpr int table_steps = 10;
constexpr int json_steps = 100;
constexpr int chart_steps = 1000;

struct CompareOptions {
  std::array<std::string, 2> files;
  std::string svg;
  bool json = false;
};

struct Side {
  std::string file;
  Identity driver;
  bool driver_proved = false;
  std::vector<Recognition> content;  // The track, and then the car.
  std::shared_ptr<const Track> track;
  Lap lap;
  LapTrace trace;

  std::string who() const { return format_claim(driver, driver_proved); }
  const NamedContent& named_track() const { return content.front().content; }
  const NamedContent& named_car() const { return content.back().content; }
};

struct Sample {
  TracePoint a;
  TracePoint b;

  double gap_s() const { return b.time_s - a.time_s; }
};

std::vector<Sample> sample_laps(const Side& a, const Side& b, int steps) {
  std::vector<Sample> samples;
  for (int step = 0; step <= steps; ++step) {
    const double station_m = static_cast<double>(a.track->length_m()) * step / steps;
    samples.push_back({a.trace.at(station_m), b.trace.at(station_m)});
  }
  return samples;
}

Json side_json(const Side& side) {
  Json fields{{"file", side.file},
              {"driver", driver_json(side.driver)},
              {"driver_proved", side.driver_proved},
              {"car", side.named_car().name},
              {"lap_s", to_seconds(side.lap.time_us)},
              {"sectors_s", sectors_json(side.lap.sector_us)}};
  fields.update(content_json(side.content));
  return fields;
}

void print_as_json(const Side& a, const Side& b) {
  Json line{{"a", side_json(a)},
            {"b", side_json(b)},
            {"gap_s", to_seconds(b.lap.time_us - a.lap.time_us)}};
  for (std::uint32_t sector = 0; sector < sector_count; ++sector) {
    line["sector_gaps_s"].push_back(to_seconds(b.lap.sector_us[sector] - a.lap.sector_us[sector]));
  }
  for (const Sample& sample : sample_laps(a, b, json_steps)) {
    line["running"].push_back({{"station_m", sample.a.station_m},
                               {"gap_s", sample.gap_s()},
                               {"a_speed_mps", sample.a.speed_mps},
                               {"b_speed_mps", sample.b.speed_mps}});
  }
  print_json(line);
}

void print_times(std::string_view label, Microseconds a_us, Microseconds b_us) {
  fmt::print("{:<9} {:>10} {:>10} {:>+9.3f}\n", label, format_time(a_us), format_time(b_us),
             to_seconds(b_us - a_us));
}

void print_side(char letter, const Side& side) {
  fmt::print("{}  {}: {} in {} at {}\n  driver's key {}\n{}", letter, printable(side.file),
             side.who(), describe_content(side.named_car()), describe_content(side.named_track()),
             format_hex(side.driver.key), namesake_lines(side.content));
}

void print_as_tables(const Side& a, const Side& b) {
  print_side('A', a);
  print_side('B', b);
  fmt::print("\n{:<9} {:>10} {:>10} {:>9}\n", "", "A", "B", "B - A");
  for (std::uint32_t sector = 0; sector < sector_count; ++sector) {
    print_times(fmt::format("sector {}", sector + 1), a.lap.sector_us[sector],
                b.lap.sector_us[sector]);
  }
  print_times("lap", a.lap.time_us, b.lap.time_us);
  fmt::print("\n{:>9} {:>10} {:>10} {:>9}\n", "at m", "A m/s", "B m/s", "gap s");
  for (const Sample& sample : sample_laps(a, b, table_steps)) {
    fmt::print("{:>9.0f} {:>10.1f} {:>10.1f} {:>+9.3f}\n", sample.a.station_m, sample.a.speed_mps,
               sample.b.speed_mps, sample.gap_s());
  }
}

/// A chart is passed on without the report, so it has to name a namesake too.
std::string namesake_note(const Recognition& item) {
  return item.namesake_of ? fmt::format(" (not {})", describe_known(*item.namesake_of)) : "";
}

std::string chart_label(char letter, const Side& side) {
  return fmt::format("{}: {}, {}{}", letter, side.who(), format_time(side.lap.time_us),
                     namesake_note(side.content.back()));
}

std::string draw_comparison(const Side& a, const Side& b) {
  Series speed_a{.name = chart_label('A', a)};
  Series speed_b{.name = chart_label('B', b)};
  Series gap;
  for (const Sample& sample : sample_laps(a, b, chart_steps)) {
    speed_a.points.push_back({sample.a.station_m, sample.a.speed_mps});
    speed_b.points.push_back({sample.a.station_m, sample.b.speed_mps});
    gap.points.push_back({sample.a.station_m, sample.gap_s()});
  }
  return draw_chart(
      {.title = "Two laps of " + a.named_track().name + namesake_note(a.content.front()),
       .x_label = "distance from the start line (m)",
       .panels = {{.y_label = "speed (m/s)", .series = {speed_a, speed_b}},
                  {.y_label = "B behind A (s)", .series = {gap}}}});
}

Side read_side(const std::string& file, const Verdict& verdict) {
  if (!verdict.verified()) {
    give_up(within(file, *verdict.reason));
  }
  const Replay& ghost = *verdict.replay;
  require(check_is_ghost(ghost), file);
  const std::optional<Lap>& lap = verdict.simulation->lap;
  return {file,
          ghost.entrants.front(),
          verdict.driver_proved(),
          recognise_content(ghost.scene),
          ghost.scene.track,
          *lap,
          require(LapTrace::of(ghost, *lap), file)};
}

Exit run_compare(const CompareOptions& options) {
  require(check_spares_inputs("--svg", options.svg, {options.files[0], options.files[1]}));
  require(check_plot_file(options.svg));
  const std::vector<TrustedServer> trusted = require(load_trusted_servers());
  std::vector<Side> sides;
  for (const std::string& file : options.files) {
    const ReplaySource source = require(file_source(file), file);
    const Verdict verdict = verify(source, policy_trusting(trusted));
    if (!verdict.verified() && !verdict.unchecked) {
      fmt::print(stderr, "{}", verdict_text(file, verdict, {}, trusted));
      return Exit::check_failed;
    }
    sides.push_back(read_side(file, verdict));
  }
  const Side& a = sides.front();
  const Side& b = sides.back();
  if (a.named_track().id != b.named_track().id) {
    give_up(fail("{}: its track, {}, is not that of {}, {}; expected two laps of one track", b.file,
                 describe_content(b.named_track()), a.file, describe_content(a.named_track())));
  }
  if (!options.svg.empty()) {
    require(write_file(options.svg, draw_comparison(a, b)));
  }
  if (options.json) {
    print_as_json(a, b);
  } else {
    print_as_tables(a, b);
  }
  return Exit::done;
}

}  // namespace

void declare_compare(Command command) {
  CompareOptions& options = set_action(command, run_compare);
  command.example("chicane compare record.ghost mine.ghost --svg gap.svg");
  command.required_text("a", options.files[0], "The ghost to measure against");
  command.required_text("b", options.files[1], "The other; a positive gap means that it is behind");
  command.text("--svg", options.svg, "Draws speed and gap over distance");
  command.flag("--json", options.json, "Prints one JSON object");
}

}  // namespace chicane
