#include "shared/tools/lab/lab.hpp"

#include <array>

#include "shared/tools/lab/experiments.hpp"

namespace chicane::lab {

std::span<const Experiment> experiments() {
  static constexpr auto all = std::to_array<Experiment>({
      {"frame-rate", frame_rate},
      {"clock", clock},
      {"heun", heun},
      {"rough-15hz", rough_15hz},
      {"landing", landing},
      {"magic-formula", magic_formula},
      {"budget-tyre", budget_tyre},
      {"standstill", standstill},
      {"launch", launch},
      {"temperature", temperature},
      {"relaxation", relaxation},
      {"breakaway", breakaway},
      {"surfaces", surfaces},
      {"weight-transfer", weight_transfer},
      {"abs", anti_lock},
      {"drift", drift},
      {"kerbs", kerbs},
      {"real-car", real_car},
      {"downforce", downforce},
      {"slipstream", slipstream},
      {"boost", boost},
      {"tunnelling", tunnelling},
      {"impact", impact},
      {"damage", damage},
      {.name = "fuel", .on_circuit = fuel},
      {.name = "tyre-wear", .on_circuit = tyre_wear},
      {.name = "pit-loss", .on_circuit = pit_loss},
      {.name = "crossover", .on_circuit = crossover},
      {.name = "drying-line", .on_circuit = drying_line},
  });
  return all;
}

}  // namespace chicane::lab
