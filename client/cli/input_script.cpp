#include "client/cli/input_script.hpp"

#include <algorithm>
#include <array>

#include "client/cli/csv_file.hpp"
#include "client/cli/nearest_tick.hpp"
#include "client/cli/require.hpp"

namespace chicane {
namespace {

constexpr std::array<RangedColumn, 4> level_columns{{{{"time_s", true, "s"}, 0, longest_drive_s},
                                                     {{"throttle"}, 0, 1},
                                                     {{"brake"}, 0, 1},
                                                     {{"steer"}, -1, 1}}};

constexpr std::array<std::pair<std::string_view, Button>, 10> button_columns{
    {{"handbrake", Button::handbrake},
     {"boost", Button::boost},
     {"drs", Button::drs},
     {"manual", Button::manual},
     {"shift_up", Button::shift_up},
     {"shift_down", Button::shift_down},
     {"reverse", Button::reverse},
     {"clutch", Button::clutch},
     {"abs_off", Button::abs_off},
     {"tcs_off", Button::tcs_off}}};
// The rig has no marshal to ask for a reset.
static_assert((1U << button_columns.size()) - 1 == (all_buttons ^ std::uint16_t(Button::reset)));

Input input_in(const CsvTable& table, std::size_t row) {
  const auto cell = [&](std::size_t column) {
    return static_cast<float>(table.columns[column][row]);
  };
  Input input = quantise_input(cell(1), cell(2), cell(3));
  for (std::size_t i = 0; i < button_columns.size(); ++i) {
    input = input.with(button_columns[i].second, cell(level_columns.size() + i) == 1);
  }
  return input;
}

}  // namespace

InputScript::InputScript(const std::string& path) {
  std::vector<RangedColumn> columns(level_columns.begin(), level_columns.end());
  for (const auto& [name, button] : button_columns) {
    columns.push_back({{.name = name, .required = false}, 0, 1, true});
  }
  const CsvTable table = load_csv(path, columns);
  const std::vector<double>& times_s = table.columns[0];
  for (std::size_t row = 0; row < times_s.size(); ++row) {
    if (row > 0 && times_s[row] < times_s[row - 1]) {
      give_up(fail("{}: line {}: time_s is {}; expected at least the {} of the row before",
                   printable(path), table.lines[row], times_s[row], times_s[row - 1]));
    }
    rows_.push_back({nearest_tick(times_s[row]), input_in(table, row)});
  }
}

Input InputScript::at(Tick tick) const {
  const auto later = std::partition_point(rows_.begin(), rows_.end(),
                                          [&](const Row& row) { return row.tick <= tick; });
  return later == rows_.begin() ? Input{} : std::prev(later)->input;
}

}  // namespace chicane
