// The batches of chicane.h.
#include <algorithm>

#include "client/capi/actions.hpp"
#include "client/capi/batch_stepper.hpp"
#include "client/capi/boundary.hpp"
#include "client/capi/handles.hpp"

struct chicane_batch {
  chicane::BatchStepper stepper;
};

namespace chicane {
namespace {

constexpr std::uint32_t max_batch_threads = 1024;

std::vector<std::shared_ptr<LocalWorld>> worlds_of(std::span<chicane_world* const> worlds) {
  if (worlds.empty()) {
    refuse(fail("`count` is 0; expected at least one world"));
  }
  std::vector<std::shared_ptr<LocalWorld>> listed;
  for (const chicane_world* world : worlds) {
    if (world == nullptr) {
      refuse(fail("world {} is NULL", listed.size()));
    }
    listed.push_back(world->local);
    if (world->local->scene().layout != listed.front()->scene().layout) {
      refuse(fail("worlds 0 and {} have scenes whose `api_version`s have different structs",
                  listed.size() - 1));
    }
  }
  std::vector sorted(worlds.begin(), worlds.end());
  std::ranges::sort(sorted);
  if (std::ranges::adjacent_find(sorted) != sorted.end()) {
    refuse(fail("`worlds` has a world twice; expected each once"));
  }
  return listed;
}

}  // namespace
}  // namespace chicane

using namespace chicane;

chicane_status chicane_batch_make(chicane_world* const* worlds, std::uint32_t count,
                                  std::uint32_t threads, chicane_batch** batch) {
  clear_handle(batch);
  return enter({{"worlds", worlds}, {"batch", batch}}, [&] {
    if (threads > max_batch_threads) {
      refuse(fail("`threads` is {}; expected 0 to {}", threads, max_batch_threads));
    }
    *batch = new chicane_batch{BatchStepper(worlds_of({worlds, count}), threads)};
  });
}

void chicane_batch_free(chicane_batch* batch) {
  delete batch;
}

chicane_status chicane_batch_step(chicane_batch* batch, const chicane_action* actions,
                                  std::uint32_t ticks, chicane_observation* observations,
                                  chicane_progress* progress) {
  return enter({{"batch", batch}, {"actions", actions}}, [&] {
    BatchStepper& stepper = batch->stepper;
    const ApiLayout layout = stepper.layout();
    for (std::size_t i = 0; i < stepper.size(); ++i) {
      const chicane_action* own = layout.row(actions, stepper.first_row(i));
      if (const Status checked = check_actions(layout, own, stepper.rows_of(i)); !checked) {
        refuse(within(fmt::format("world {}", i), checked.error()));
      }
    }
    require_action_ticks(ticks);
    stepper.step({actions, ticks, observations, progress});
  });
}

chicane_status chicane_batch_report(const chicane_batch* batch, chicane_report* reports) {
  return enter({{"batch", batch}, {"reports", reports}}, [&] {
    const BatchStepper& stepper = batch->stepper;
    for (std::size_t i = 0; i < stepper.size(); ++i) {
      stepper[i].report(reports + stepper.first_row(i));
    }
  });
}

chicane_status chicane_batch_snapshot(const chicane_batch* batch, chicane_snapshot** snapshots) {
  return enter({{"batch", batch}, {"snapshots", snapshots}}, [&] {
    const BatchStepper& stepper = batch->stepper;
    std::fill_n(snapshots, stepper.size(), nullptr);
    // Either all are handed over, or none.
    std::vector<std::unique_ptr<chicane_snapshot>> taken(stepper.size());
    for (std::size_t i = 0; i < stepper.size(); ++i) {
      taken[i] = std::make_unique<chicane_snapshot>(chicane_snapshot{stepper[i]});
    }
    std::ranges::transform(taken, snapshots, [](auto& snapshot) { return snapshot.release(); });
  });
}

chicane_status chicane_batch_restore(chicane_batch* batch, chicane_snapshot* const* snapshots) {
  return enter({{"batch", batch}, {"snapshots", snapshots}}, [&] {
    BatchStepper& stepper = batch->stepper;
    for (std::size_t i = 0; i < stepper.size(); ++i) {
      if (snapshots[i] == nullptr) {
        refuse(fail("snapshot {} is NULL", i));
      }
      if (const Status fits = stepper[i].check_fit(snapshots[i]->local); !fits) {
        refuse(fail("snapshot {} {}", i, fits.error().message));
      }
    }
    for (std::size_t i = 0; i < stepper.size(); ++i) {
      stepper[i].restore(snapshots[i]->local);
    }
  });
}
