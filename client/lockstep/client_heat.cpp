#include "client/lockstep/client_heat.hpp"

#include <algorithm>

#include "shared/base/assert.hpp"
#include "shared/formats/replay/frame_codec.hpp"
#include "shared/time/input_sampler.hpp"

namespace chicane {
namespace {

constexpr std::chrono::milliseconds repeat_interval{30};

/// With no input to send, a client still says this often how far it has got.
constexpr std::chrono::milliseconds report_interval{250};
constexpr Tick report_ticks = ticks_per_second / 4;

}  // namespace

ClientHeat::ClientHeat(const message::Start& start, Heat heat, Instant now)
    : start_(start),
      confirmed_(std::move(heat)),
      confirmed_inputs_(start.setup.world.seats),
      timeline_(confirmed_.tick(), !start.spectator, now),
      prediction_(confirmed_.world(), start.spectator ? std::nullopt : std::optional(start.seat)),
      send_at_(now + report_interval) {}

Status ClientHeat::confirm(const message::Frames& frames, Instant now) {
  CHICANE_TRY(decode_frames(confirmed_inputs_, frames.frames, frames_per_message, frames_));
  for (const Frame& frame : frames_) {
    CHICANE_TRY(check_frame(confirmed_.world().scene, frame));
    prediction_.confirm(confirmed_.tick(), frame);
    confirmed_.advance(frame);
    desync_detector_.record(confirmed_.world().state);
    confirmed_inputs_ = frame.inputs;
  }
  if (std::optional<message::Resync> resync =
          desync_detector_.check(start_.heat, confirmed_, frames.hash)) {
    resync_ = std::move(resync);
  }
  const bool ends_pause = paused_until().has_value();
  timeline_.confirm(confirmed_.tick(), now);
  if (ends_pause && is_live()) {
    // The present may have jumped past the moment to send its own stamp.
    next_stamp_ = std::max(next_stamp_, stamp_at(now) + ticks_per_input);
  }
  acknowledge(frames.receipt);
  if (confirmed_.tick() >= reported_tick_ + report_ticks) {
    send_at_ = now;
  }
  return {};
}

Status ClientHeat::restore(const message::Snapshot& snapshot, Instant now) {
  const std::vector<Input> none(confirmed_inputs_.size());
  if (!decode_frames(none, snapshot.inputs, 1, frames_) || frames_.empty()) {
    return fail("its inputs are malformed");
  }
  CHICANE_TRY(confirmed_.restore(snapshot.heat));
  confirmed_inputs_ = frames_.front().inputs;
  prediction_.restart(confirmed_.tick(), confirmed_inputs_);
  if (const std::optional<Instant> resumes_at = paused_until(); resumes_at && now < *resumes_at) {
    pause(*resumes_at);
  } else {
    timeline_.confirm(confirmed_.tick(), now);
  }
  return {};
}

void ClientHeat::pause(Instant resumes_at) {
  timeline_.pause(confirmed_.tick(), resumes_at);
  prediction_.rewind(confirmed_.world());
}

std::optional<Desync> ClientHeat::close_desync(ByteView evidence) {
  return desync_detector_.close(confirmed_.world().scene, evidence);
}

void ClientHeat::acknowledge(const InputReceipt& receipt) {
  const auto is_received = [&] {
    return !pending_.empty() && pending_.front().stamped.tick < receipt.received_before;
  };
  if (is_received() && is_live()) {
    timeline_.acknowledge(pending_.front().departure, receipt.margin_ticks);
  }
  while (is_received()) {
    pending_.pop_front();
  }
  late_inputs_ = receipt.late_inputs;
}

Tick ClientHeat::stamp_at(Instant now) const {
  if (!is_live()) {
    return confirmed_.tick();
  }
  const auto tick = static_cast<Tick>(timeline_.present(now));
  return tick - tick % ticks_per_input;
}

const World& ClientHeat::present(Instant now) {
  if (!is_live()) {
    return confirmed_.world();
  }
  // It waits at a frame whose input has yet to be given.
  const Tick tick = wants_input(now) ? stamp_at(now) : static_cast<Tick>(timeline_.present(now));
  prediction_.advance(confirmed_.world(), tick);
  return prediction_.world();
}

Pose ClientHeat::pose(std::uint32_t seat, Instant now) {
  const WorldState& state = present(now).state;
  CHICANE_ASSERT(seat < state.cars.size());
  if (!is_live()) {
    return {state.cars[seat].body.position_m, state.cars[seat].body.orientation};
  }
  const double alpha = timeline_.present(now) - static_cast<double>(state.tick);
  return prediction_.pose(seat, static_cast<float>(std::clamp(alpha, 0.0, 1.0)));
}

bool ClientHeat::wants_input(Instant now) const {
  // The End may be a datagram behind the last frame, and a bot must not be able to tell.
  const bool is_over =
      !is_live() && start_.setup.mode == Mode::race && confirmed_.race().phase() == RacePhase::over;
  const bool waits = is_live() && is_held(now);
  return !start_.spectator && !is_over && !waits && stamp_at(now) >= next_stamp_;
}

void ClientHeat::drive(const Input& input, std::uint16_t ticks, Instant now) {
  CHICANE_ASSERT(wants_input(now));
  CHICANE_ASSERT(ticks >= 1 && ticks <= max_lead_ticks);
  const StampedInput stamped{stamp_at(now), is_live() ? std::uint16_t{ticks_per_input} : ticks,
                             input};
  if (pending_.size() > max_prediction_ticks / ticks_per_input) {
    pending_.pop_front();
  }
  pending_.push_back({stamped, timeline_.depart(now)});
  prediction_.add_input(stamped);
  next_stamp_ = stamped.tick + stamped.ticks;
  send_at_ = now;
  ++inputs_;
}

std::optional<message::Inputs> ClientHeat::take_inputs(Instant now) {
  if (now < send_at_) {
    return std::nullopt;
  }
  // Receipts come with frames, so a pause brings none.
  send_at_ = now + (pending_.empty() || is_held(now) ? report_interval : repeat_interval);
  reported_tick_ = confirmed_.tick();
  message::Inputs inputs{.heat = start_.heat, .confirmed = confirmed_.tick()};
  const bool asks_pits = std::ranges::any_of(
      pending_, [](const auto& pending) { return pending.stamped.input.pit != PitRequest(); });
  const std::size_t count =
      std::min(pending_.size(), asks_pits ? max_inputs_with_pit_requests : max_inputs_per_message);
  for (std::size_t i = pending_.size() - count; i < pending_.size(); ++i) {
    inputs.inputs.push_back(pending_[i].stamped);
  }
  return inputs;
}

Instant ClientHeat::next_wake(Instant now) const {
  if (wants_input(now)) {
    return now;
  }
  return is_live() && !start_.spectator ? std::min(send_at_, timeline_.time_of(next_stamp_))
                                        : send_at_;
}

}  // namespace chicane
