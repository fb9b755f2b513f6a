#include "client/scr/remote_team.hpp"

#include <algorithm>

namespace chicane {
namespace {

/// How often a link is served while its stepped room waits for the bot.
constexpr std::chrono::milliseconds scr_idle_interval{20};

}  // namespace

ScrRemoteTeam::ScrRemoteTeam(ScrGateway& gateway, const JoinPlan& plan)
    : gateway_(&gateway), server_(plan.server) {
  for (const JoinRequest& request : plan.requests) {
    members_.push_back({request});
    members_.back().request.leaves_after_race = true;
  }
}

Status ScrRemoteTeam::race() {
  Network& network = gateway_->network();
  Status status;
  for (Instant wake = never; !gateway_->is_closed();) {
    network.wait_until(status ? wake : Network::now());
    if (!status || network.is_stopping()) {
      gateway_->close();
    }
    wake = never;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      if (const Result<Instant> due = serve(members_[i], gateway_->ports()[i])) {
        wake = std::min(wake, *due);
      } else {
        status = due.error();
      }
    }
    gateway_->flush();
  }
  return status;
}

Result<Instant> ScrRemoteTeam::serve(Member& member, ScrPort& port) {
  if (!member.link && port.has_bot()) {
    Result<ServerLink> opened = ServerLink::open(gateway_->network(), server_, member.request);
    CHICANE_TRY(opened);
    member.link = *std::move(opened);
  }
  if (!member.link) {
    return never;
  }
  LockstepClient& client = member.link->lockstep();
  const Instant now = Network::now();
  const Instant car_wake = member.car.update(port, client, now);
  const Instant link_wake = member.link->flush();
  if (client.state() == ClientState::failed && client.tally().heats == 0) {
    return client.error();
  }
  if (client.has_ended()) {
    end_scr_session(port, client);
    return never;
  }
  const bool is_live =
      client.state() == ClientState::driving && client.heat().start().pace == Pace::realtime;
  const bool waits_for_bot = port.is_awaited() && !is_live;
  return std::min(car_wake, waits_for_bot ? now + scr_idle_interval : link_wake);
}

std::vector<const LockstepClient*> ScrRemoteTeam::starters() const {
  std::vector<const LockstepClient*> clients;
  for (const Member& member : members_) {
    if (member.link && member.link->lockstep().tally().heats > 0) {
      clients.push_back(&member.link->lockstep());
    }
  }
  return clients;
}

}  // namespace chicane
