#include "server/league/inbox.hpp"

#include <spdlog/spdlog.h>

#include "shared/base/format.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/formats/content/canonical/content_id.hpp"

namespace chicane {

Inbox::Inbox(std::filesystem::path data, StoredInbox stored)
    : data_(std::move(data)), stored_(std::move(stored)) {}

std::shared_ptr<const InboxContents> Inbox::contents() const {
  const std::shared_ptr<const StoredInbox> now = stored();
  return {now, &now->contents};
}

std::shared_ptr<const InboxContents> Inbox::current_contents() {
  if (upstream_ != nullptr) {
    upstream_->catch_up();
  }
  return contents();
}

Status Inbox::change(const Draft& draft) {
  return in_step_with(upstream_, [&]() -> Status {
    const std::lock_guard lock(mutex_);
    StoredInbox next = *stored();
    Result<InboxChange> made = draft(next.contents);
    CHICANE_TRY(made);
    next.contents.apply(*made);
    if (next.is_shared) {
      if (!made->removes && next.undelivered.size() >= max_undelivered_inbox_changes) {
        return fail("too much is waiting for the database; try again later");
      }
      made->id = format_hex(random_secret());
      next.undelivered.push_back(*std::move(made));
    }
    if (const Status saved = save_inbox(data_, next); !saved) {
      spdlog::error("{}", printable(saved.error().message));
      return fail("the server could not store it; its log has the cause");
    }
    stored_.set(std::move(next));
    return {};
  });
}

Status Inbox::add(SignUp sign_up) {
  return change([&](const InboxContents& contents) -> Result<InboxChange> {
    const SignUp* replaced = contents.find_sign_up(sign_up.championship, sign_up.entry.key);
    const auto count = [&](std::string SignUp::* field) -> std::size_t {
      return std::ranges::count_if(contents.sign_ups, [&](const SignUp& other) {
        return &other != replaced && other.*field == sign_up.*field;
      });
    };
    if (count(&SignUp::championship) >= max_season_entries ||
        count(&SignUp::origin) >= max_sign_ups_per_origin) {
      return fail("too many sign-ups are waiting for an admin; try again later");
    }
    // It must not pass for the older of the two, whatever the servers' clocks say.
    if (replaced != nullptr) {
      sign_up.received_utc = std::max(sign_up.received_utc, replaced->received_utc);
    }
    return InboxChange{.sign_ups = {sign_up}};
  });
}

Result<std::uint64_t> Inbox::add(IncidentReport report) {
  const auto draft = [&](const InboxContents& contents) -> Result<InboxChange> {
    const IncidentReport* mark = contents.find_mark(report);
    const std::size_t own = std::ranges::count_if(contents.reports, [&](const auto& other) {
      return other.key == report.key && other.session_id == report.session_id;
    });
    if (mark == nullptr &&
        (own >= max_reports_per_driver || contents.reports.size() >= max_open_reports)) {
      return fail("too many reports are waiting for a steward; try again later");
    }
    report.number = mark != nullptr ? mark->number : contents.reports_received + 1;
    return InboxChange{.reports = {report}};
  };
  CHICANE_TRY(change(draft));
  return report.number;
}

Status Inbox::remove_sign_up(const std::string& championship, const std::string& key) {
  return change([&](const InboxContents& contents) -> Result<InboxChange> {
    InboxChange removal{.removes = true};
    if (const SignUp* known = contents.find_sign_up(championship, key)) {
      removal.sign_ups = {*known};
    }
    return removal;
  });
}

Status Inbox::close_report(std::uint64_t number) {
  return change([&](const InboxContents& contents) -> Result<InboxChange> {
    const auto found = std::ranges::find(contents.reports, number, &IncidentReport::number);
    if (found == contents.reports.end()) {
      return fail("there is no open report {}", number);
    }
    return InboxChange{.removes = true, .reports = {*found}};
  });
}

// The id is a hash, so that a crash or a copy of the folder does not deliver the contents twice.
void Inbox::share_with(Upstream& upstream) {
  upstream_ = &upstream;
  StoredInbox next = *stored();
  const InboxContents& own = next.contents;
  if (!std::exchange(next.is_shared, true) && !(own.sign_ups.empty() && own.reports.empty())) {
    next.undelivered = {{.id = format_hex(content_id(bytes_of(inbox_text(own)))),
                         .sign_ups = own.sign_ups,
                         .reports = own.reports}};
  }
  stored_.set(std::move(next));
}

Status Inbox::merge(InboxContents shared, std::span<const std::string> delivered) {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<const StoredInbox> before = stored();
  StoredInbox next{.contents = std::move(shared), .is_shared = true};
  for (const InboxChange& waiting : before->undelivered) {
    if (std::ranges::count(delivered, waiting.id) == 0) {
      next.contents.apply(waiting);
      next.undelivered.push_back(waiting);
    }
  }
  if (next.undelivered.size() != before->undelivered.size() ||
      inbox_text(next.contents) != inbox_text(before->contents)) {
    CHICANE_TRY(save_inbox(data_, next));
    stored_.set(std::move(next));
  }
  return {};
}

}  // namespace chicane
