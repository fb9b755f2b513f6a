// One run of a server, from its start to its end: a real room and a real archive, on a simulated
// clock and without a network. Destroying it leaves the files as kill -9 would.
#pragma once

#include <future>

#include "server/app/resumption.hpp"
#include "server/archive/archive.hpp"
#include "tests/server/simulation.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {

class ServerRun final : public RoomObserver {
 public:
  ServerRun(const std::filesystem::path& data, const RoomSettings& settings)
      : settings_(settings),
        resumptions_(reopen_sessions(data, {&settings, 1}, {}, server_key())),
        archive(archive_settings(data), budget_, metrics_),
        room(settings, 1, outbox_, *this, plan_once) {
    if (const auto found = resumptions_.extract(settings.name)) {
      ReopenedSession& reopened = found.mapped();
      tick = reopened.session.heat.tick();
      resumed_at = tick;
      id = reopened.session.id;
      recording_ = archive.resume(host(), std::move(reopened.replay));
      room.take_up(std::move(reopened.session), now);
    }
  }

  ~ServerRun() override { recording_.reset(); }

  void connect(const std::string& name) {
    const PeerId peer = ++peers_;
    remotes_[peer].name = name;
    room.take({{}, peer, client_event::Admit{.driver = request_of(name).driver}}, now);
    deliver_messages();
  }

  void leave(const std::string& name) {
    const PeerId peer = peer_of(name);
    remotes_.erase(peer);
    room.take({{}, peer, client_event::Leave{"it left"}}, now);
  }

  /// Connected, it sends no input.
  void silence(const std::string& name) { remotes_.at(peer_of(name)).driver.reset(); }
  std::uint32_t seat_of(const std::string& name) { return remotes_.at(peer_of(name)).start.seat; }

  void run_for(Instant duration) {
    const Instant end = now + duration;
    run_until([&] { return now >= end; });
  }

  void run_until(const std::function<bool()>& condition) {
    const Instant deadline = now + std::chrono::hours(2);
    while (!condition()) {
      if (now > deadline) {
        throw std::runtime_error("the run is out of time");
      }
      now += std::chrono::milliseconds(20);
      room.update(now);
      deliver_messages();
    }
  }

  /// It also waits for all that the archive was given before.
  ResultsPage listed(Viewer viewer = {}) {
    std::promise<ResultsPage> page;
    archive.browse(std::move(viewer), [&](ResultsCatalogue& catalogue) {
      page.set_value(must(catalogue.list({}, {0, 50})));
    });
    return page.get_future().get();
  }

  std::string heat_started(const Heat& heat, const Fixture* /*fixture*/) override {
    recording_ = archive.start(host(), heat.world().scene, heat.setup().race, signer());
    id = recording_->id();
    return id;
  }
  void driver_entered(const Identity& driver) override { recording_->introduce(driver); }
  void session_noted(const SessionNotes& notes) override { recording_->note(notes); }
  void checkpoint_reached(const Heat& heat, const Scorer& scorer, std::size_t resumes) override {
    recording_->checkpoint(heat, scorer, resumes);
  }
  bool can_resume() const override { return true; }

  void heat_stepped(const Heat& heat, const Frame& frame) override {
    recording_->record(heat.world(), frame, heat.hash());
    tick = heat.tick();
    last_frame = frame;
    for (auto& [peer, remote] : remotes_) {
      if (remote.driver && tick % ticks_per_decision == 0) {
        remote.inputs.push_back({tick, ticks_per_decision, remote.driver->drive(heat.world())});
      }
    }
  }

  void session_ended(const SessionResult& ended) override {
    result = ended;
    archive.save({host(), ended.results, std::exchange(recording_, {}), {}, signer()}, {});
  }

 private:
  struct Remote {
    std::string name;
    message::Start start;
    std::optional<Driver> driver;
    std::vector<StampedInput> inputs;
  };

  static FuturePlan plan_once(const std::shared_ptr<const Track>& track,
                              const std::shared_ptr<const CarModel>& car, Skill skill) {
    static std::map<std::shared_ptr<const Track>, FuturePlan> plans;
    return plans.try_emplace(track, plan_when_asked(track, car, skill)).first->second;
  }

  static Signer signer() { return {server_key(), true}; }
  HostRoom host() const { return {settings_.name, !settings_.password.empty()}; }

  ArchiveSettings archive_settings(const std::filesystem::path& data) const {
    ArchiveSettings settings{.folder = data};
    for (const auto& [name, reopened] : resumptions_) {
      settings.resumed.insert(reopened.session.id);
    }
    return settings;
  }

  PeerId peer_of(const std::string& name) const {
    return std::ranges::find(remotes_, name, [](const auto& one) { return one.second.name; })
        ->first;
  }

  void deliver(PeerId peer, Message message) {
    room.take({{}, peer, client_event::Deliver{std::move(message)}}, now);
  }

  void deliver_messages() {
    for (auto sent = outbox_.take(); !sent.empty(); sent = outbox_.take()) {
      for (const OutgoingMessage& outgoing : sent) {
        receive(outgoing.peer, must(decode_message(*outgoing.message)));
      }
    }
    for (auto& [peer, remote] : remotes_) {
      deliver(peer, message::Inputs{remote.start.heat, std::exchange(remote.inputs, {}), tick});
    }
  }

  void receive(PeerId peer, const Message& message) {
    if (const auto* welcome = std::get_if<message::Welcome>(&message)) {
      deliver(peer, message::Ready{welcome->round});
    } else if (const auto* start = std::get_if<message::Start>(&message)) {
      Remote& remote = remotes_.at(peer);
      remote.start = *start;
      const auto& track = settings_.tracks[room.view().track];
      remote.driver.emplace(plan_once(track, settings_.cars.front(), Skill::pro).get(), start->seat,
                            start->driver_seed);
    } else if (std::holds_alternative<message::Goodbye>(message)) {
      ++goodbyes;
    }
  }

  RoomSettings settings_;
  Resumptions resumptions_;
  StorageBudget budget_;
  Metrics metrics_;
  Outbox outbox_;
  std::optional<ReplayRecording> recording_;
  std::map<PeerId, Remote> remotes_;
  PeerId peers_ = 0;

 public:
  Archive archive;
  Room room;
  Instant now = std::chrono::hours(1);
  // Of the last session.
  std::string id;
  Tick tick = 0;
  Frame last_frame;
  std::optional<Tick> resumed_at;
  std::optional<SessionResult> result;
  int goodbyes = 0;
};

}  // namespace chicane::test
