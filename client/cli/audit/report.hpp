// Prints an audit's findings as they come, and its progress.
#pragma once

#include <chrono>

#include "client/cli/audit/differences.hpp"
#include "shared/cli/command_line.hpp"

namespace chicane {

/// With neither differences nor a reason to be unchecked, it agrees.
struct Finding {
  std::string kind;
  std::string id;
  Differences differences;
  /// Why it could not be checked in full. Any difference outweighs this.
  std::string unchecked;
  /// Further fields. A finding that has some is printed even if it agrees.
  Json details = Json::object();
};

class AuditReport {
 public:
  explicit AuditReport(bool json);

  void add(const Finding& finding);

  // Progress, on stderr.
  void note(std::string_view text) const;
  void begin_stage(std::string_view subject, std::size_t steps);
  void step();
  void note_wait(std::chrono::seconds wait);

  void print_totals() const;
  bool has_differences() const { return differing_ > 0; }

 private:
  void clear_progress() const;

  bool json_;
  bool on_terminal_;
  bool has_waited_ = false;
  std::string stage_;
  std::size_t steps_ = 0;
  std::size_t step_ = 0;
  std::size_t agreeing_ = 0;
  std::size_t differing_ = 0;
  std::size_t unchecked_ = 0;
};

}  // namespace chicane
