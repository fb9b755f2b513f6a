// What an archive adds when servers share a database: a thread that delivers, and one that reads.
// So a database that hangs holds up neither the disk nor a room.
#pragma once

#include "server/archive/sharing/session_courier.hpp"
#include "server/archive/sharing/shared_catalogue.hpp"

namespace chicane {

/// Any thread may call it. Its functions are those of `Archive`.
class SessionSharing {
 public:
  /// The references outlive it.
  SessionSharing(const ArchiveSettings& settings, SessionSpool& spool);

  /// Says that the spool has a new session.
  void wake() { courier_thread_.wake(); }

  bool browse(Viewer viewer, std::function<void(ResultsCatalogue&)> answer);
  bool read(std::string id, std::function<void(const Result<StoredResults>&)> answer);
  void amend(std::string id, std::function<void(const Status&)> answer);
  bool remove(std::string id, std::function<void(const Status&)> answer);

 private:
  void run_courier();

  SessionSpool* spool_;
  SessionCourier courier_;
  SessionReader reader_;
  /// The folder has been taken in, or the database is away.
  std::promise<void> caught_up_;
  bool has_caught_up_ = false;
  Worker::Allowance questions_;
  Worker::Allowance orders_;
  Worker courier_thread_{[this] { run_courier(); }};
  Worker reader_thread_{[this] { reader_.close_if_idle(); }};
};

}  // namespace chicane
