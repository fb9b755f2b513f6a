// The inputs of every stored lap, indexed so that a copy finds its original. A lap that an admin
// removes leaves its trace behind, which is what keeps it from coming back.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "server/copy_detection/likeness.hpp"
#include "server/database/transaction.hpp"

namespace chicane {

/// The probes of a new lap, and what the database has under each.
class ProbeSearch {
 public:
  /// The references outlive the search.
  ProbeSearch(Transaction& sql, const DrivenLap& lap);

  struct Original {
    std::int64_t trace = 0;  // They count up as laps are entered.
    std::string ghost_id;
    bool removed = false;
    SharedStretch stretch;
  };

  /// The lap that the new one follows most closely, if that makes it a copy. It is another key's
  /// than `driver`, or has been removed; and the driver did not drive that stretch first.
  std::optional<Original> find_original(const std::string& driver) const;

  /// Makes the new lap one that later copies will find.
  void store(const std::string& ghost_id) const;

 private:
  struct StoredProbe {
    std::int64_t trace = 0;
    int tick = 0;
  };

  using Hits = std::map<std::int64_t, std::vector<ProbeHit>>;  // By trace.

  Hits likeliest_traces(const std::function<bool(std::int64_t trace)>& eligible) const;
  std::vector<Original> followed_among(const Hits& traces) const;

  Transaction* sql_;
  const DrivenLap* lap_;
  std::vector<Probe> probes_;
  std::map<std::int64_t, std::vector<StoredProbe>> found_;  // By digest.
};

}  // namespace chicane
