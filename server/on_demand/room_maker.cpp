#include "server/on_demand/room_maker.hpp"

#include "shared/base/utc.hpp"

namespace chicane {
namespace {

/// The page gives up after 15 s.
constexpr std::chrono::seconds making_limit{13};
constexpr std::size_t max_rooms_under_way = 32;
/// An autoscaler needs about this long to add a server.
constexpr std::chrono::seconds unavailable_pause{30};

RoomRefusal no_room_now(const Error& error) {
  return {503, error.message + "; try again shortly", unavailable_pause};
}

bool is_unavailable(const MakingOutcome& outcome) {
  const auto* refusal = std::get_if<RoomRefusal>(&outcome);
  return refusal != nullptr && refusal->status == 503;
}

}  // namespace

RoomMaker::RoomMaker(RoomMakerParts parts, std::shared_ptr<const RoomOffer> offer)
    : parts_(std::move(parts)),
      keeper_(parts_.rooms, parts_.leaderboard, parts_.config.data, parts_.key),
      quota_(derive_from(parts_.key.seed(), "chicane room makers"),
             parts_.shared ? std::optional(parts_.shared->settings) : std::nullopt) {
  set_offer(std::move(offer));
  if (parts_.directory != nullptr) {
    parts_.directory->set_spare_rooms([this]() -> std::size_t {
      const std::shared_ptr<const RoomOffer> current = this->offer();
      return current && hosts_rooms(*current) ? keeper_.free_places() : 0;
    });
  }
}

RoomMaker::~RoomMaker() {
  stop_.request_stop();
}

void RoomMaker::set_offer(std::shared_ptr<const RoomOffer> offer) {
  if (offer) {
    keeper_.set_limits(offer->config);
  }
  offer_.set(std::move(offer));
}

bool RoomMaker::allocates(const RoomOffer& offer) const {
  return !parts_.config.agones && !offer.config.agones_fleet.empty();
}

bool RoomMaker::hosts_rooms(const RoomOffer& offer) const {
  const bool is_front = parts_.config.no_rooms && parts_.shared && !parts_.config.agones;
  return !is_front && !allocates(offer);
}

// A request may wait seconds for Kubernetes or another server, so each has a thread of its own.
void RoomMaker::run_apart(std::function<MakingOutcome(const Deadline&)> work,
                          const OnOutcome& done) {
  const std::lock_guard lock(mutex_);
  std::erase_if(under_way_, [](const std::future<void>& one) {
    return one.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  if (under_way_.size() >= max_rooms_under_way) {
    return done(no_room_now(fail("the server is making {} rooms already", max_rooms_under_way)));
  }
  const Deadline deadline(making_limit, stop_.get_token());
  under_way_.push_back(std::async(
      std::launch::async, [work = std::move(work), done, deadline] { done(work(deadline)); }));
}

void RoomMaker::make(std::shared_ptr<const RoomOffer> offer, RoomRequest request,
                     const Address& visitor, const OnOutcome& done) {
  auto work = [this, offer = std::move(offer), request = std::move(request),
               visitor](const Deadline& deadline) {
    return make_somewhere(*offer, request, visitor, deadline);
  };
  run_apart(std::move(work), done);
}

void RoomMaker::host(std::shared_ptr<const RoomOffer> offer, RoomRequest request, std::string name,
                     const OnOutcome& done) {
  auto work = [this, offer = std::move(offer), request = std::move(request),
               name = std::move(name)](const Deadline& deadline) -> MakingOutcome {
    Result<RoomSettings> room = hosts_rooms(*offer) ? requested_room(request, *offer, name)
                                                    : fail("this server hosts no new room");
    const Result<std::string> opened = room ? open_here(*std::move(room), deadline) : room.error();
    return opened ? MakingOutcome(MadeRoom{name}) : no_room_now(opened.error());
  };
  run_apart(std::move(work), done);
}

MakingOutcome RoomMaker::make_somewhere(const RoomOffer& offer, const RoomRequest& request,
                                        const Address& visitor, const Deadline& deadline) {
  if (parts_.directory == nullptr || (hosts_rooms(offer) && keeper_.free_places() > 0)) {
    MakingOutcome outcome = attempt(offer, request, visitor, deadline, [&](RoomSettings room) {
      return open_here(std::move(room), deadline);
    });
    if (parts_.directory == nullptr || !is_unavailable(outcome)) {
      return outcome;
    }
  }
  FleetPlacement fleet(*parts_.directory, allocates(offer) ? &offer.config : nullptr, deadline);
  while (true) {
    MakingOutcome outcome = attempt(offer, request, visitor, deadline, [&](const auto& room) {
      return fleet.place(room.name, request, visitor);
    });
    if (!is_unavailable(outcome) || !fleet.may_try_again()) {
      return outcome;
    }
  }
}

// Each attempt takes a new name, since a server that did not answer may yet have made the room.
MakingOutcome RoomMaker::attempt(const RoomOffer& offer, const RoomRequest& request,
                                 const Address& visitor, const Deadline& deadline,
                                 const Placer& place) {
  const std::string name = fresh_room_name(request);
  Result<RoomSettings> room = requested_room(request, offer, name);
  if (!room) {
    return RoomRefusal{400, room.error().message};
  }
  const std::set<std::string> elsewhere = parts_.directory != nullptr
                                              ? rooms_elsewhere(*parts_.directory, deadline)
                                              : std::set<std::string>();
  const auto is_open = [&](const std::string& made) {
    return elsewhere.contains(made) || parts_.rooms.list()->find(made) != nullptr;
  };
  const RoomClaim claim{name, std::chrono::floor<std::chrono::seconds>(time_since_1970())};
  if (const std::optional<OverQuota> over = quota_.claim(visitor, claim, offer.config, is_open)) {
    return RoomRefusal{429, over->cause, over->retry_after};
  }
  const Result<std::string> host = place(*std::move(room));
  if (!host) {
    quota_.release(visitor, name);
    return no_room_now(host.error());
  }
  return MadeRoom{name, *host};
}

Result<std::string> RoomMaker::open_here(RoomSettings room, const Deadline& deadline) {
  CHICANE_TRY(keeper_.open(std::move(room)));
  if (parts_.directory != nullptr) {
    // So that the invite works at once through the other servers too.
    deadline.await<bool>(
        [this](const auto& then) { parts_.directory->publish([then] { then(true); }); });
  }
  return std::string();
}

}  // namespace chicane
