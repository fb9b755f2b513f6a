#include "server/broadcast/broadcasts.hpp"

#include "shared/base/format.hpp"

namespace chicane {
namespace {

/// A stepped room can end many in a second.
constexpr std::size_t max_broadcasts_per_room = 4;
/// nginx keeps an index for up to 2 s, and the page asks for one twice a second.
constexpr std::chrono::seconds follower_round{3};

}  // namespace

// One that finds no room is not broadcast: the disk has been silent for a thousand sessions.
void Broadcasts::add(std::string room, std::shared_ptr<const LiveSession> session) {
  worker_.post(starts_, 1, [this, name = std::move(room), added = std::move(session)] {
    std::deque<Kept>& sessions = rooms_[name];
    sessions.push_back({{added, paths_.replay(added->id)}});
    if (sessions.size() > max_broadcasts_per_room) {
      sessions.pop_front();
    }
  });
}

void Broadcasts::catch_up(SessionBroadcast& broadcast) {
  if (const Status caught_up = broadcast.catch_up(); !caught_up) {
    log_(fmt::format("the broadcast of session {} is held up: {}", broadcast.session().id,
                     printable(caught_up.error().message)));
  }
}

bool Broadcasts::find_latest(std::string room, IndexAnswer answer) {
  return worker_.post(questions_, 1, [this, name = std::move(room), reply = std::move(answer)] {
    const auto found = rooms_.find(name);
    if (found == rooms_.end()) {
      reply(nullptr, nullptr);
      return;
    }
    std::deque<Kept>& sessions = found->second;
    Kept* previous = sessions.size() > 1 ? &sessions[sessions.size() - 2] : nullptr;
    const Instant now = Network::now();
    const bool lists_previous =
        previous != nullptr && now < previous->over_since.value_or(now) + periods_.listed;
    if (lists_previous) {
      catch_up(previous->broadcast);
    }
    if (!sessions.back().broadcast.is_whole()) {
      followed_at_ = now;
    }
    catch_up(sessions.back().broadcast);
    reply(&sessions.back().broadcast, lists_previous ? &previous->broadcast : nullptr);
  });
}

bool Broadcasts::find_piece(std::string room, std::string session_id, std::string name,
                            PieceAnswer answer) {
  auto find = [this, host = std::move(room), id = std::move(session_id), asked = std::move(name),
               reply = std::move(answer)] {
    if (const auto found = rooms_.find(host); found != rooms_.end()) {
      for (auto& [broadcast, over_since] : found->second) {
        if (broadcast.session().id != id) {
          continue;
        }
        // The follower may have its index from before a restart.
        if (broadcast.find(asked) == nullptr) {
          catch_up(broadcast);
        }
        reply(&broadcast.session(), broadcast.find(asked));
        return;
      }
    }
    reply(nullptr, nullptr);
  };
  return worker_.post(questions_, 1, std::move(find));
}

void Broadcasts::await_followers() const {
  if (Network::now() - follower_round < followed_at_.load()) {
    std::this_thread::sleep_for(follower_round);
  }
}

void Broadcasts::forget_old_sessions() {
  const Instant now = Network::now();
  for (auto& [room, sessions] : rooms_) {
    for (auto& [broadcast, over_since] : sessions) {
      if (!over_since && broadcast.session().is_over) {
        over_since = now;
      }
    }
    std::erase_if(sessions, [&](const Kept& kept) {
      return kept.over_since && now >= *kept.over_since + periods_.kept;
    });
  }
  std::erase_if(rooms_, [](const auto& room) { return room.second.empty(); });
}

}  // namespace chicane
