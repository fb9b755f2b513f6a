#include "shared/tools/lab/lab.hpp"

#include <cmath>
#include <filesystem>

#include "client/cli/commands.hpp"
#include "client/cli/plot_file.hpp"
#include "shared/base/files.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/cli/output.hpp"

namespace chicane {
namespace {

struct LabOptions {
  std::string name;
  ContentOptions content;
  std::string svg_folder;
  bool json = false;
};

std::string limit_of(const lab::Figure& figure) {
  if (std::isinf(figure.low)) {
    return fmt::format("at most {:.5g}", figure.high);
  }
  if (std::isinf(figure.high)) {
    return fmt::format("at least {:.5g}", figure.low);
  }
  return figure.low == figure.high ? fmt::format("exactly {:.5g}", figure.low)
                                   : fmt::format("{:.5g} to {:.5g}", figure.low, figure.high);
}

void print_figure(std::string_view experiment, const lab::Figure& figure, bool json) {
  if (!json) {
    fmt::print("  {:<48}{:>11.5g}  {:<26}{}\n", figure.name, figure.value, limit_of(figure),
               figure.passed() ? "ok" : "MISSED");
    return;
  }
  // JSON has no infinity, so a side with no limit is null.
  print_json({{"experiment", experiment},
              {"figure", figure.name},
              {"value", figure.value},
              {"low", figure.low},
              {"high", figure.high},
              {"passed", figure.passed()}});
}

Exit run_lab(const LabOptions& options) {
  require(check_plot_folder(options.svg_folder));
  const lab::TrackRef circuit = require(resolve_track(options.content));
  int figures = 0;
  int missed = 0;
  for (const lab::Experiment& experiment : lab::experiments()) {
    if (!options.name.empty() && experiment.name != options.name) {
      continue;
    }
    if (!options.json) {
      fmt::print("{}\n", experiment.name);
    }
    const lab::Report report = require(experiment.run(circuit));
    for (const lab::Figure& figure : report.figures) {
      print_figure(experiment.name, figure, options.json);
      ++figures;
      missed += figure.passed() ? 0 : 1;
    }
    if (!options.svg_folder.empty()) {
      const std::filesystem::path folder = options.svg_folder;
      require(make_folder(folder));
      const std::string name = fmt::format("{}.svg", experiment.name);
      require(write_file(folder / name, draw_chart(report.chart)));
    }
  }
  if (!options.json) {
    fmt::print("{} of {} figures are within their limits\n", figures - missed, figures);
  }
  return missed == 0 ? Exit::done : Exit::check_failed;
}

}  // namespace

void declare_lab(Command command) {
  std::vector<std::string> names;
  for (const lab::Experiment& experiment : lab::experiments()) {
    names.emplace_back(experiment.name);
  }
  LabOptions& options = set_action(command, run_lab);
  command.choice("name", options.name, names, "One experiment; all of them if left out");
  add_track_flags(command, options.content);
  command.text("--svg", options.svg_folder, "A folder for the plots, one NAME.svg each");
  command.flag("--json", options.json, "One JSON object for each figure");
  command.example("chicane lab abs --svg plots");
  command.example("chicane lab pit-loss --track oval");
}

}  // namespace chicane
