#include "client/cli/audit/report.hpp"

#include <cstdio>
#include <utility>

#include <unistd.h>

#include "shared/base/format.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::size_t differences_in_reason = 5;
/// Where stderr is a log, and not a terminal.
constexpr std::size_t steps_per_line = 100;

Json finding_json(const Finding& finding) {
  Json line{{"kind", finding.kind},
            {"id", finding.id},
            {"agrees", true},
            {"reason", nullptr},
            {"differences", finding.differences}};
  if (!finding.differences.empty()) {
    line["agrees"] = false;
    line["reason"] = first_few(finding.differences, differences_in_reason);
  } else if (!finding.unchecked.empty()) {
    line["agrees"] = nullptr;
    line["reason"] = finding.unchecked;
  }
  line.update(finding.details);
  return line;
}

void print_finding(const Finding& finding) {
  const std::string subject = printable(fmt::format("{} {}", finding.kind, finding.id));
  if (!finding.differences.empty()) {
    fmt::print("{}: DIFFERS\n", subject);
  } else if (!finding.unchecked.empty()) {
    fmt::print("{}: unchecked: {}\n", subject, printable(finding.unchecked));
  } else if (!finding.details.empty()) {
    fmt::print("{}: agrees\n", subject);
  }
  for (const std::string& difference : finding.differences) {
    fmt::print("  {}\n", printable(difference));
  }
  for (const auto& [name, value] : finding.details.items()) {
    if (!value.is_null()) {
      fmt::print("  {} {}\n", name,
                 printable(value.is_string() ? value.get<std::string>() : value.dump()));
    }
  }
  std::fflush(stdout);
}

}  // namespace

AuditReport::AuditReport(bool json) : json_(json), on_terminal_(::isatty(STDERR_FILENO) != 0) {}

void AuditReport::add(const Finding& finding) {
  if (!finding.differences.empty()) {
    ++differing_;
  } else {
    ++(finding.unchecked.empty() ? agreeing_ : unchecked_);
  }
  clear_progress();
  if (json_) {
    print_json(finding_json(finding));
  } else {
    print_finding(finding);
  }
}

void AuditReport::note(std::string_view text) const {
  clear_progress();
  fmt::print(stderr, "{}\n", printable(text));
}

void AuditReport::begin_stage(std::string_view subject, std::size_t steps) {
  stage_ = printable(subject);
  steps_ = steps;
  step_ = 0;
  if (steps > 0 && !on_terminal_) {
    note(fmt::format("checking {}: {}", stage_, steps));
  }
}

void AuditReport::step() {
  ++step_;
  if (on_terminal_ || step_ % steps_per_line == 0) {
    clear_progress();
    fmt::print(stderr, "{} of {} {}{}", step_, steps_, stage_, on_terminal_ ? "" : "\n");
  }
}

void AuditReport::note_wait(std::chrono::seconds wait) {
  const bool is_first = !std::exchange(has_waited_, true);
  if (is_first || wait > std::chrono::seconds(1)) {
    note(fmt::format("waiting {} s, as the server asks", wait.count()));
  }
}

void AuditReport::clear_progress() const {
  if (on_terminal_) {
    fmt::print(stderr, "\r\x1b[K");
  }
}

void AuditReport::print_totals() const {
  clear_progress();
  if (!json_) {
    fmt::print("{} agree, {} differ, {} unchecked\n", agreeing_, differing_, unchecked_);
  }
}

}  // namespace chicane
