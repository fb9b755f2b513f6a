#include "client/capi/live_driver.hpp"

#include <algorithm>
#include <utility>

#include "client/capi/actions.hpp"
#include "client/capi/boundary.hpp"
#include "client/capi/endurance_readings.hpp"
#include "client/capi/signal_free_thread.hpp"
#include "shared/cli/endurance_text.hpp"

namespace chicane {
namespace {

/// Well under the time between two messages of frames, whose arrival sets the client's clock.
constexpr std::chrono::milliseconds keep_alive_interval{5};

Score score_in(const Heat& heat, std::uint32_t seat, std::span<const EntryOwner> owners) {
  const std::vector<Standing> standings = heat.standings();
  if (!heat.has_race()) {
    return {standings[seat].distance_m, standings[seat].last_lap, standings[seat].best_lap_us};
  }
  const Standing* entry = heat.race().entry_in(seat);
  if (entry == nullptr) {
    return {.position = 0};
  }
  const auto own = std::ranges::find(standings, entry->entry, &Standing::entry);
  const std::vector<ClassifiedDriver> order = live_order(heat.race(), heat.world(), owners);
  const auto place = std::ranges::find(order, entry->entry, &ClassifiedDriver::latest_entry);
  return {own->distance_m, own->last_lap, own->best_lap_us,
          place == order.end() ? 0 : static_cast<std::uint32_t>(place - order.begin() + 1)};
}

}  // namespace

LiveDriver::LiveDriver(const Address& server, const JoinRequest& request, ApiLayout layout,
                       SensorSet sensors)
    : layout_(layout),
      sensors_(std::move(sensors)),
      link_(require(ServerLink::open(network_, server, request), CHICANE_NO_CONNECTION)),
      keep_alive_(start_signal_free_thread(
          [this](const std::stop_token& stop) { keep_connection_alive(stop); })) {}

LiveDriver::~LiveDriver() {
  keep_alive_ = {};
  try {
    link_.lockstep().end(std::nullopt);
    link_.flush();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the server has a time-out.
  }
}

void LiveDriver::keep_connection_alive(const std::stop_token& stop) {
  for (; !stop.stop_requested(); std::this_thread::sleep_for(keep_alive_interval)) {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) {
      continue;
    }
    try {
      network_.wait_until(Network::now());
      if (!awaits_answer_) {
        send_held_input(Network::now());
      }
      link_.flush();
    } catch (const std::exception&) {
      // Short enough to need no memory.
      link_.lockstep().end(Error{"out of memory"});
    }
  }
}

const World* LiveDriver::send_held_input(Instant now) {
  LockstepClient& client = link_.lockstep();
  if (client.state() != ClientState::driving || !client.heat().wants_input(now)) {
    return nullptr;
  }
  ClientHeat& heat = client.heat();
  if (heats_ == 0 || heat_.heat != heat.start().heat) {
    heat_ = {.heat = heat.start().heat};
    ++heats_;
  }
  const World& world = heat.present(now);
  const bool has_car = world.state.cars[heat.start().seat].is(CarFlag::present);
  if (has_car && world.state.tick >= heat_.held_until) {
    return &world;
  }
  heat.drive(has_car ? heat_.held : Input(), frames_per_message, now);
  return nullptr;
}

void LiveDriver::read(const World& world, chicane_observation& observation) {
  const ClientHeat& heat = link_.lockstep().heat();
  const std::uint32_t seat = heat.start().seat;
  sensors_.read(survey_.of(world.scene.track), {{{&world, seat, &observation}}});
  if (layout_.has_endurance()) {
    read_endurance(world, seat, duties_in(heat.confirmed(), world, seat), sensors_.road_ahead_m(),
                   observation);
  }
}

void LiveDriver::warn_of_stops(const World& world) {
  if (!layout_.has_endurance() && world.track().pit_lane() && !std::exchange(has_warned_, true)) {
    print_warning(
        fmt::format("this session has {}, but this bot cannot ask for a pit stop; that takes "
                    "Chicane-v2 in Python, or API version 3 in C",
                    format_endurance(*world.endurance())));
  }
}

chicane_progress LiveDriver::progress_in(const World& world) {
  const ClientHeat& heat = link_.lockstep().heat();
  chicane_progress progress =
      progress_of(world, heat.start().seat,
                  score_in(heat.confirmed(), heat.start().seat, link_.lockstep().owners()));
  progress.starts = heats_;
  return progress;
}

Result<chicane_status> LiveDriver::wait(Instant deadline, chicane_observation* observation,
                                        chicane_progress* progress) {
  const std::scoped_lock lock(mutex_);
  LockstepClient& client = link_.lockstep();
  awaits_answer_ = false;
  for (Instant wake = Network::now(); !client.has_ended();) {
    network_.wait_until(std::min(wake, deadline));
    if (const World* world = send_held_input(Network::now())) {
      awaits_answer_ = true;
      warn_of_stops(*world);
      heat_.asked_at = world->state.tick;
      if (observation != nullptr) {
        read(*world, *observation);
      }
      if (progress != nullptr) {
        *progress = progress_in(*world);
      }
      return CHICANE_OK;
    }
    wake = link_.flush();
    if (!client.has_ended() && Network::now() >= deadline) {
      return CHICANE_NOT_YET;
    }
  }
  if (client.state() == ClientState::failed) {
    return client.error();
  }
  if (progress != nullptr) {
    const bool drove = heats_ > 0 && !client.heat().start().spectator;
    *progress = drove ? progress_in(client.heat().confirmed().world()) : chicane_progress{};
  }
  return CHICANE_ENDED;
}

void LiveDriver::act(const chicane_action* given, std::uint16_t ticks) {
  const chicane_action action = layout_.read(given, 0);
  require(check_action(action));
  const std::scoped_lock lock(mutex_);
  if (!std::exchange(awaits_answer_, false)) {
    refuse(fail("no action is due; expected chicane_client_wait to give CHICANE_OK first"));
  }
  LockstepClient& client = link_.lockstep();
  const Instant now = Network::now();
  if (client.state() == ClientState::driving && client.heat().start().heat == heat_.heat &&
      client.heat().wants_input(now)) {
    heat_.held = input_of(action, client.heat().confirmed().world());
    heat_.held_until = heat_.asked_at + ticks;
    client.heat().drive(heat_.held, ticks, now);
    link_.flush();
  }
}

}  // namespace chicane
