// The whole world run ahead of the confirmed one, with the driver's own unsealed inputs and its
// rivals' last. When a sealed frame proves that wrong, it is rolled back and run again. The jump
// that this makes is eased in the picture, and never in the simulation.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "shared/net/messages.hpp"
#include "shared/time/interpolation.hpp"

namespace chicane {

/// A correction is a rollback that moved a car. From this size on it is easy to see.
inline constexpr float large_correction_m = 0.5F;

struct Corrections {
  std::uint64_t rollbacks = 0;
  std::uint64_t own = 0;
  std::uint64_t rivals = 0;
  std::uint64_t large_rivals = 0;

  Corrections operator+(const Corrections& other) const {
    return {rollbacks + other.rollbacks, own + other.own, rivals + other.rivals,
            large_rivals + other.large_rivals};
  }
};

class Prediction {
 public:
  /// A spectator has no seat.
  Prediction(const World& confirmed, std::optional<std::uint32_t> seat);

  /// Stamps rise, and none is before the predicted tick.
  void add_input(const StampedInput& input) { own_inputs_.push_back(input); }
  /// Takes the sealed frame that follows `tick`.
  void confirm(Tick tick, const Frame& frame);
  /// The confirmed world has been replaced. `inputs` are those of its last frame.
  void restart(Tick tick, const std::vector<Input>& inputs);

  /// Goes back to the confirmed world. It keeps the driver's inputs, which the server has too.
  void rewind(const World& confirmed);

  /// Rolls back if it must, once, and steps on to `tick`. It never goes back in time.
  void advance(const World& confirmed, Tick tick);

  const World& world() const { return world_; }
  /// Where to draw a car, at `alpha` of the way from the tick before to the predicted one.
  Pose pose(std::uint32_t seat, float alpha) const;
  const Corrections& corrections() const { return corrections_; }

 private:
  /// From where a car is to where it is drawn.
  struct Easing {
    Vec3 shift_m{};
    Quat turn{1, 0, 0, 0};

    Easing scaled(float share) const;
  };

  void apply_own_input(Tick tick, std::vector<Input>& inputs) const;
  void return_to(const World& confirmed);
  void step_to(Tick tick);
  void roll_back(const World& confirmed);
  void correct(std::uint32_t seat, const BodyState& was, const BodyState& is);

  std::optional<std::uint32_t> seat_;
  std::deque<StampedInput> own_inputs_;  // Those that are not sealed.
  std::vector<Input> sealed_inputs_;     // Of the last confirmed frame.
  bool mispredicted_ = false;

  World world_;
  Frame predicted_frame_;         // The last that `world_` stepped.
  std::vector<CarState> before_;  // One tick earlier.
  std::vector<CarState> mispredicted_cars_;
  std::vector<Easing> easings_;
  Corrections corrections_;
};

}  // namespace chicane
