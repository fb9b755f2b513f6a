// A snapshot that is accepted must be safe to step, and must never lead to a number that is not
// finite.
#include <cmath>
#include <cstdlib>

#include "shared/physics/world/snapshot.hpp"
#include "shared/physics/world/state_fields.hpp"
#include "tests/replay/recordings.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace chicane;
  constexpr int ticks = 8;

  World world = test::must(make_world(test::ring_scene(2)));
  Result<WorldState> state = load_snapshot(world.scene, {data, size});
  if (!state) {
    return 0;
  }
  world.state = *std::move(state);
  Frame frame{.inputs = {quantise_input(1, 0, 0.3F), quantise_input(0, 1, -1)}};
  for (int tick = 0; tick < ticks; ++tick) {
    frame.events.assign(tick == ticks - 2 ? 1 : 0, {.kind = EventKind::reset});
    step(world, frame);
  }
  for (CarState& car : world.state.cars) {
    for_each_number(car, [](std::string_view name, auto number) {
      if (!std::isfinite(number)) {
        fmt::print(stderr, "{} is not finite\n", name);
        std::abort();
      }
    });
  }
  return 0;
}
