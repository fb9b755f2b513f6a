#include "server/admin/admin_service.hpp"

#include <algorithm>
#include <future>
#include <set>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "server/base/folded_name.hpp"
#include "shared/base/format.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_waiting_orders = 256;
/// Only a server that is stopping, or a database that hangs, takes this long.
constexpr std::chrono::seconds answer_timeout{10};

/// Calls `start` with a callback for another thread, and waits for what that is given.
template <class T, class Start>
Result<T> await_answer(Start start) {
  const auto promise = std::make_shared<std::promise<Result<T>>>();
  std::future<Result<T>> answer = promise->get_future();
  start([promise](Result<T> result) { promise->set_value(std::move(result)); });
  if (answer.wait_for(answer_timeout) != std::future_status::ready) {
    return fail("there was no answer in {} s; the order may yet be carried out",
                answer_timeout.count());
  }
  return answer.get();
}

Result<std::string> ghost_id_in(const AdminOrder& order) {
  if (!parse_public_key(lower_case(order.subject))) {
    return fail(
        "the id is {}; expected a ghost_id of 64 hex digits, as 'chicane leaderboard --json' lists "
        "them",
        excerpt(order.subject));
  }
  return lower_case(order.subject);
}

Json logged(std::string done) {
  spdlog::info("admin: {}", done);
  return {{"done", std::move(done)}};
}

}  // namespace

AdminService::AdminService(RoomManager& rooms, NetworkThread& network, Leaderboard& leaderboard,
                           Archive& archive, std::filesystem::path ban_file, Reload reload)
    : rooms_(&rooms),
      network_(&network),
      leaderboard_(&leaderboard),
      archive_(&archive),
      ban_file_(std::move(ban_file)),
      reload_(std::move(reload)),
      orders_{max_waiting_orders},
      worker_([this] { follow_ban_file(); }) {}

void AdminService::submit(Action action, AdminOrder order,
                          const std::function<void(const Result<Json>&)>& on_done) {
  if (!worker_.post(orders_, 1, [this, action, order = std::move(order), on_done] {
        on_done(worker_.is_stopping() ? fail("the server is stopping") : (this->*action)(order));
      })) {
    on_done(fail("{} orders are waiting already; try again in a moment", max_waiting_orders));
  }
}

void AdminService::follow_ban_file() {
  std::error_code missing;
  const FileStamp stamp{std::filesystem::last_write_time(ban_file_, missing),
                        std::filesystem::file_size(ban_file_, missing)};
  if (std::exchange(bans_stamp_, stamp) == stamp) {
    return;
  }
  if (const Result<BanFile> file = BanFile::read(ban_file_)) {
    leaderboard_->set_bans(file->bans());
    network_->post([bans = file->bans()](ConnectionManager& connections, Instant /*now*/) {
      connections.set_bans(bans);
    });
  } else {
    spdlog::error("the bans stay as they were: {}", file.error().message);
  }
}

Status AdminService::save(const BanFile& file) {
  Status written = file.write(ban_file_);
  bans_stamp_ = {};
  follow_ban_file();
  return written;
}

Result<RoomId> AdminService::room_of(const AdminOrder& order) const {
  const std::shared_ptr<const RoomList> list = rooms_->list();
  if (const RegisteredRoom* room = list->find(order.room)) {
    return room->id;
  }
  std::vector<RoomId> candidates;
  std::vector<std::string_view> names;
  for (const RegisteredRoom& room : list->rooms) {
    const std::shared_ptr<const RoomStatus> status = room.status->get();
    names.emplace_back(room.settings().name);
    if (list->rooms.size() == 1 ||
        std::ranges::count(status->view.roster.lines, order.subject, &RosterLine::name) > 0) {
      candidates.push_back(room.id);
    }
  }
  if (order.room.empty() && candidates.size() == 1) {
    return candidates.front();
  }
  return fail("{}; expected one of {}",
              order.room.empty() ? "name a room" : "there is no room " + excerpt(order.room),
              fmt::join(names, ", "));
}

Result<Json> AdminService::tell_room(const AdminOrder& order, std::string done,
                                     std::function<Status(Room&, Instant)> action) {
  const Result<RoomId> id = room_of(order);
  CHICANE_TRY(id);
  return await_answer<Json>([&](const auto& answer) {
    rooms_->post(*id, [answer, action = std::move(action), done = std::move(done)](
                          HostedRoom& hosted, Instant now) {
      Room& room = hosted.use();
      const Status status = room.is_closed() ? fail("the room has closed") : action(room, now);
      answer(status ? Result<Json>(logged(fmt::format("{}: {}", room.settings().name, done)))
                    : within(room.settings().name, status.error()));
    });
  });
}

Result<Json> AdminService::reload(const AdminOrder& /*order*/) {
  const Result<std::string> done = reload_();
  return done ? Result<Json>(logged(*done)) : within("nothing was changed", done.error());
}

Result<Json> AdminService::go(const AdminOrder& order) {
  return tell_room(order, "the next session starts",
                   [](Room& room, Instant /*now*/) { return room.go(); });
}

Result<Json> AdminService::restart(const AdminOrder& order) {
  return tell_room(order, "the session will start again", &Room::restart);
}

Result<Json> AdminService::skip(const AdminOrder& order) {
  return tell_room(order, "skipped to the next session", &Room::skip);
}

Result<Json> AdminService::kick(const AdminOrder& order) {
  return tell_room(order, fmt::format("kicked {}", order.subject),
                   [order](Room& room, Instant) { return room.kick(order.subject, order.reason); });
}

Result<Json> AdminService::penalise(const AdminOrder& order) {
  return tell_room(
      order, fmt::format("{:+} s for {}", order.penalty_s, order.subject),
      [order](Room& room, Instant) { return room.penalise(order.subject, order.penalty_s); });
}

Result<std::vector<JoinedClient>> AdminService::clients_in(const AdminOrder& order) {
  if (!order.room.empty() && rooms_->list()->find(order.room) == nullptr) {
    return room_of(order).error();
  }
  return await_answer<std::vector<JoinedClient>>([&](const auto& answer) {
    network_->post([answer, room = order.room](ConnectionManager& connections, Instant /*now*/) {
      std::vector<JoinedClient> clients;
      for (const auto& [peer, client] : connections.clients()) {
        if (room.empty() || room == client.room_name) {
          clients.push_back(client);
        }
      }
      answer(std::move(clients));
    });
  });
}

/// The name is that of a driver who is connected, or else of one on the leaderboard.
Result<std::vector<std::string>> AdminService::targets_named(const AdminOrder& order) {
  Result<std::vector<JoinedClient>> clients = clients_in(order);
  CHICANE_TRY(clients);
  std::erase_if(*clients, [folded = folded_name(order.subject)](const JoinedClient& other) {
    return folded_name(other.driver.name) != folded;
  });
  std::set<std::string> keys;
  for (const JoinedClient& client : *clients) {
    keys.insert(format_hex(client.driver.key));
  }
  if (keys.size() > 1) {
    return fail("several drivers are called {}; name a room, or a key", excerpt(order.subject));
  }
  if (!keys.empty()) {
    std::vector<std::string> targets{*keys.begin()};
    if (order.with_address) {
      targets.push_back(format_origin(clients->front().address));
    }
    return targets;
  }
  const auto owner = await_answer<std::optional<PublicKey>>(
      [&](const auto& answer) { leaderboard_->find_owner(order.subject, answer); });
  CHICANE_TRY(owner);
  if (!*owner) {
    return fail(
        "nobody called {} is connected, or on the leaderboard; a key or an address can be "
        "banned at any time",
        excerpt(order.subject));
  }
  if (order.with_address) {
    return fail("{} is not connected, so its address is not known", excerpt(order.subject));
  }
  return std::vector{format_hex(**owner)};
}

Result<Json> AdminService::ban(const AdminOrder& order) {
  std::vector<std::string> targets;
  std::string comment = order.reason;
  if (const Result<std::string> target = BanFile::target_of(order.subject)) {
    if (order.with_address) {
      return fail("only a connected driver's name tells its address; ban the address by itself");
    }
    targets.push_back(*target);
  } else if (const Result<std::vector<std::string>> named = targets_named(order)) {
    targets = *named;
    comment = order.subject + (comment.empty() ? "" : ": ") + comment;
  } else {
    return named.error();
  }
  Result<BanFile> file = BanFile::read(ban_file_);
  CHICANE_TRY(file);
  for (const std::string& target : targets) {
    file->add(target, comment);
  }
  const Status saved = save(*file);
  return saved ? Result<Json>(logged(fmt::format("banned {}", fmt::join(targets, " and "))))
               : saved.error();
}

Result<Json> AdminService::unban(const AdminOrder& order) {
  Result<BanFile> file = BanFile::read(ban_file_);
  CHICANE_TRY(file);
  const Result<std::string> target = BanFile::target_of(order.subject);
  if (!target || !file->remove(*target)) {
    return fail("{} is not banned; expected a key or an address from the list of bans",
                excerpt(order.subject));
  }
  const Status saved = save(*file);
  return saved ? Result<Json>(logged("lifted the ban on " + *target)) : saved.error();
}

Result<RemovedLaps> AdminService::await_removal(LapRemoval removal, const std::string& subject) {
  Result<RemovedLaps> removed = await_answer<RemovedLaps>(
      [&](const auto& answer) { (leaderboard_->*removal)(subject, answer); });
  CHICANE_TRY(removed);
  const std::shared_ptr<const RoomList> list = rooms_->list();
  for (const RegisteredRoom& room : list->rooms) {
    rooms_->post(room.id, [driver = removed->driver](HostedRoom& hosted, Instant /*now*/) {
      hosted.use().forget_best_laps(driver);
    });
  }
  return removed;
}

Result<Json> AdminService::remove_laps(const AdminOrder& order) {
  const Result<RemovedLaps> laps = await_removal(&Leaderboard::remove_driver, order.subject);
  CHICANE_TRY(laps);
  if (laps->count == 0) {
    return fail("{} has no lap on the leaderboard", excerpt(order.subject));
  }
  return logged(fmt::format("removed the laps of {}: {}; the key is {}", order.subject, laps->count,
                            format_hex(laps->driver)));
}

Result<Json> AdminService::remove_lap(const AdminOrder& order) {
  const Result<std::string> id = ghost_id_in(order);
  const Result<RemovedLaps> laps = id ? await_removal(&Leaderboard::remove_lap, *id) : id.error();
  CHICANE_TRY(laps);
  if (laps->count == 0) {
    return fail("there is no lap {} on any board", *id);
  }
  return logged(fmt::format("removed the lap {}; its key is {}", *id, format_hex(laps->driver)));
}

Result<Json> AdminService::readmit_lap(const AdminOrder& order) {
  const Result<std::string> id = ghost_id_in(order);
  const auto readmit = [&](const auto& answer) { leaderboard_->readmit_lap(*id, answer); };
  const Result<bool> was_removed = id ? await_answer<bool>(readmit) : id.error();
  CHICANE_TRY(was_removed);
  if (!*was_removed) {
    return fail("no lap {} has been removed", *id);
  }
  return logged(fmt::format("the lap {} may be uploaded again", *id));
}

Result<Json> AdminService::remove_result(const AdminOrder& order) {
  return await_answer<Json>([&](const auto& answer) {
    const auto on_done = [answer, id = order.subject](const Status& removed) {
      answer(removed ? Result<Json>(logged("removed the session " + id)) : removed.error());
    };
    if (!archive_->remove(order.subject, on_done)) {
      answer(fail("the archive is busy; try again in a moment"));
    }
  });
}

Result<Json> AdminService::list_drivers(const AdminOrder& order) {
  const Result<std::vector<JoinedClient>> clients = clients_in(order);
  CHICANE_TRY(clients);
  Json drivers = Json::array();
  for (const JoinedClient& client : *clients) {
    drivers.push_back({{"room", client.room_name},
                       {"name", client.driver.name},
                       {"key", format_hex(client.driver.key)},
                       {"bot", client.driver.bot},
                       {"address", format_origin(client.address)}});
  }
  return Json{{"drivers", std::move(drivers)}};
}

Result<Json> AdminService::list_bans(const AdminOrder& /*order*/) {
  const Result<BanFile> file = BanFile::read(ban_file_);
  CHICANE_TRY(file);
  Json bans = Json::array();
  for (const BanLine& line : file->lines()) {
    if (!line.target.empty()) {
      bans.push_back({{"target", line.target}, {"comment", line.comment}});
    }
  }
  return Json{{"bans", std::move(bans)}};
}

}  // namespace chicane
