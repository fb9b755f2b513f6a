#include "client/cli/audit/ledgers.hpp"

#include <thread>

#include "shared/crypto/secret.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// A server writes a decision to its ledger first, and to the results a moment later.
constexpr std::chrono::milliseconds settling_time{500};
/// Another server's entries take a second to reach this one, and as long again to reach the
/// results.
constexpr std::chrono::milliseconds shared_settling_time{3000};

std::set<std::string> rooms_with_ledgers(const Json& list) {
  std::set<std::string> rooms;
  for (const Json& ledger : list.at("ledgers")) {
    rooms.insert(ledger.at("room").get<std::string>());
  }
  return rooms;
}

bool is_ledger_page(const Json& page) {
  return page.contains("entries") && page["entries"].is_array() && page.contains("length") &&
         page["length"].is_number_unsigned();
}

}  // namespace

LedgerAudit::LedgerAudit(const AuditContext& context, const std::vector<std::string>& heads)
    : context_(&context) {
  for (const std::string& head : heads) {
    heads_[head] = nullptr;
  }
}

void LedgerAudit::check_all(std::set<std::string> rooms) {
  listed_rooms_ =
      require(read_answer(context_->server.get({.segments = {"ledgers"}}), rooms_with_ledgers));
  rooms.insert(listed_rooms_.begin(), listed_rooms_.end());
  context_->report.begin_stage("ledgers", rooms.size());
  for (const std::string& room : rooms) {
    context_->report.step();
    std::ignore = of(room);
  }
}

void LedgerAudit::check_heads() const {
  for (const auto& [head, place] : heads_) {
    Finding finding{"head", head};
    if (place.is_null()) {
      finding.differences.emplace_back(
          "no ledger holds this entry, so one has been rewritten, cut short or hidden; that of a "
          "locked room needs --password-file");
    } else {
      finding.details = place;
    }
    context_->report.add(finding);
  }
}

Result<const Ledger*> LedgerAudit::of(const std::string& room) {
  const auto [known, is_new] = chains_.try_emplace(room, Chain{Ledger(room)});
  Chain& chain = known->second;
  if (is_new) {
    context_->report.add(read_on(chain));
  }
  if (chain.unusable) {
    return *chain.unusable;
  }
  return &chain.ledger;
}

std::vector<const Ledger*> LedgerAudit::sound() const {
  std::vector<const Ledger*> ledgers;
  for (const auto& [room, chain] : chains_) {
    if (!chain.unusable) {
      ledgers.push_back(&chain.ledger);
    }
  }
  return ledgers;
}

Differences LedgerAudit::lasting(
    const std::string& room, const std::function<Differences(const Ledger&, bool again)>& compare) {
  Chain& chain = chains_.at(room);
  bool has_paused = false;
  for (int fetches = 0; fetches <= max_refetches; ++fetches) {
    Differences differences = compare(chain.ledger, fetches > 0);
    if (differences.empty()) {
      return differences;
    }
    const std::uint64_t length = chain.ledger.length();
    if (const Finding finding = read_on(chain); chain.unusable) {
      context_->report.add(finding);
      return differences;
    }
    const bool has_grown = chain.ledger.length() > length;
    if (!has_grown && has_paused) {
      return differences;
    }
    has_paused = !has_grown;
    if (has_paused) {
      std::this_thread::sleep_for(chain.is_shared ? shared_settling_time : settling_time);
    }
  }
  give_up(fail("the ledger of {} grows too fast to compare anything with it; try again later",
               excerpt(room)));
}

Finding LedgerAudit::read_on(Chain& chain) {
  Ledger& ledger = chain.ledger;
  const std::string& room = ledger.room();
  Finding finding{"ledger", room};
  Status status;
  for (bool has_more = true; status && has_more;) {
    require_bounded(ledger.length(), "a ledger");
    const std::string nonce = format_hex(random_secret());
    const std::optional<Json> page = context_->find({{"ledgers", room},
                                                     {{"nonce", nonce},
                                                      {"offset", std::to_string(ledger.length())},
                                                      {"limit", std::to_string(rows_per_page)}}});
    if (!page && !listed_rooms_.contains(room)) {
      finding.unchecked = "it is private; that of a locked room needs --password-file";
      chain.unusable = fail("the ledger of its room is private, and may hold decisions on it");
      chain.is_private = true;
      return finding;
    }
    if (!page || !is_ledger_page(*page)) {
      status = fail("the server does not give its entries");
      break;
    }
    chain.is_shared = page->value("shared", Json()) == true;
    const Json& entries = page->at("entries");
    status = add_entries(ledger, entries);
    has_more = !entries.empty() && ledger.length() < page->at("length").get<std::uint64_t>();
    if (status && !has_more) {
      status = check_end(ledger, *page, nonce);
    }
  }
  if (status) {
    finding.details = {{"length", ledger.length()},
                       {"head", ledger.length() > 0 ? Json(ledger.head()) : Json()}};
  } else {
    finding.differences.push_back(status.error().message);
    chain.unusable = fail("the ledger of its room failed the audit");
  }
  return finding;
}

Status LedgerAudit::add_entries(Ledger& ledger, const Json& entries) {
  for (const Json& entry : entries) {
    const std::string place = fmt::format("entry {}", ledger.length() + 1);
    CHICANE_TRY(within(place, ledger.add(nlohmann::json(entry))));
    for (const PublicKey& signer : ledger.signers()) {
      CHICANE_TRY(within(place, context_->check_signer(signer)));
    }
    if (const auto head = heads_.find(ledger.head()); head != heads_.end()) {
      head->second = {{"room", ledger.room()}, {"entry", ledger.length()}};
    }
  }
  return {};
}

Status LedgerAudit::check_end(const Ledger& ledger, const Json& page,
                              const std::string& nonce) const {
  if (const std::uint64_t stated = page.at("length"); stated != ledger.length()) {
    return fail("the server says that it has {} entries, and gives {}", stated, ledger.length());
  }
  const std::string signature = text_in(page, "head_signature");
  const bool is_signed = std::ranges::any_of(context_->signers, [&](const PublicKey& key) {
    return ledger.is_head_signed_by(key, nonce, signature);
  });
  if (!is_signed) {
    return fail(
        "the server's key has not signed that it ends after {} entries, so later ones have been "
        "left out, or the key is another",
        ledger.length());
  }
  if (const std::string stated = text_in(page, "head"); stated != ledger.head()) {
    return fail("its head is {}; expected {}", excerpt(stated), excerpt(ledger.head()));
  }
  return {};
}

}  // namespace chicane
