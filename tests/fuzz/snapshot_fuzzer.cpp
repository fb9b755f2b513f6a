// A snapshot that is accepted must be safe to step, and must never lead to a number that is not
// finite.
#include <cmath>
#include <cstdlib>

#include "shared/physics/world/snapshot.hpp"
#include "shared/physics/world/state_fields.hpp"
#include "tests/determinism/recording.hpp"
#include "tests/replay/recordings.hpp"

namespace chicane {
namespace {

/// Long enough for every car's condition to be brought up to date.
constexpr int ticks = 24;

template <class T>
void require_finite(const std::vector<T>& items) {
  for (const T& item : items) {
    for_each_number(item, []<class N>(std::string_view name, N number) {
      if constexpr (std::is_floating_point_v<N>) {
        if (!std::isfinite(number)) {
          fmt::print(stderr, "{} is not finite\n", name);
          std::abort();
        }
      }
    });
  }
}

void step_from(World world, ByteView snapshot) {
  Result<WorldState> state = load_snapshot(world.scene, snapshot);
  if (!state) {
    return;
  }
  world.state = *std::move(state);
  Frame frame = empty_frame(world);
  frame.inputs[0] = quantise_input(1, 0, 0.3F);
  frame.inputs[1] = quantise_input(0, 1, -1);
  if (world.endurance() != nullptr) {
    frame.inputs.back().pit = {true, true, Compound::wet, full_tank_percent};
  }
  for (int tick = 0; tick < ticks; ++tick) {
    frame.events.assign(tick == ticks - 2 ? 1 : 0, {.kind = EventKind::reset});
    step(world, frame);
  }
  require_finite(world.state.cars);
  require_finite(world.state.conditions);
}

}  // namespace
}  // namespace chicane

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace chicane;
  // They differ in their seats, so a snapshot fits at most one.
  static const std::array worlds{test::must(make_world(test::ring_scene(2))),
                                 test::import_world(test::shower_scenario()),
                                 test::import_world(test::stints_scenario())};
  for (const World& world : worlds) {
    step_from(world, {data, size});
  }
  return 0;
}
