#pragma once

#include "shared/base/format.hpp"
#include "shared/cli/output.hpp"

namespace chicane {

/// A round's cell. A dropped score is in brackets.
inline std::string score_text(const Json& score) {
  if (score.is_null()) {
    return "-";
  }
  const std::string points = score.at("status") == "disqualified" && score.at("points") == 0
                                 ? "DSQ"
                                 : std::to_string(score.at("points").get<int>());
  return score.at("dropped") == true ? '(' + points + ')' : points;
}

/// The tables of a championship, from the API's JSON. Names come last, because nobody knows how
/// wide a terminal draws them.
inline std::string points_text(const Json& championship) {
  const auto shown = [](const Json& text) { return printable(text.get<std::string>()); };
  const Json& rounds = championship.at("rounds");
  const auto held =
      std::ranges::count_if(rounds, [](const Json& round) { return round.at("state") == "held"; });
  std::string text = championship.at("finished") == true
                         ? fmt::format("{}: the final table\n", shown(championship.at("title")))
                         : fmt::format("{} after {} of {} rounds\n",
                                       shown(championship.at("title")), held, rounds.size());
  for (const auto& [table, heading] : {std::pair{"standings", "Driver"}, {"teams", "Team"}}) {
    for (const Json& row : championship.at(table)) {
      if (row.at("position") == 1) {
        text += "\nPos  Points";
        for (std::size_t round = 1; round <= rounds.size(); ++round) {
          text += fmt::format(" {:>5}", fmt::format("R{}", round));
        }
        const std::string car_class = shown(row.at("class"));
        text += fmt::format("  {}{}{}\n", heading, car_class.empty() ? "" : ", class ", car_class);
      }
      text +=
          fmt::format("{:>3}  {:>6}", row.at("position").get<int>(), row.at("points").get<int>());
      for (const Json& score : row.at("rounds")) {
        text += fmt::format(" {:>5}", score_text(score));
      }
      const int ballast_kg = row.value("ballast_kg", 0);
      text += fmt::format("  {}{}\n", shown(row.at("name")),
                          ballast_kg > 0 ? fmt::format(" ({} kg of ballast)", ballast_kg) : "");
    }
  }
  return text;
}

}  // namespace chicane
