#include "shared/formats/league/ledger.hpp"

#include <nlohmann/json.hpp>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

constexpr std::string_view entry_purpose = "chicane ledger 1";
constexpr std::string_view head_purpose = "chicane ledger head 1";

/// Of all but its signature, with the keys sorted and no spaces.
ContentId hash_of(nlohmann::json entry) {
  entry.erase("signature");
  return content_id(bytes_of(entry.dump()));
}

}  // namespace

nlohmann::json Ledger::sign(const Statement& statement, const KeyPair& key,
                            std::string_view utc) const {
  nlohmann::json entry{{"version", ledger_version},
                       {"room", room_},
                       {"number", length_ + 1},
                       {"previous", head_},
                       {"time_utc", utc},
                       {"signer", format_hex(key.public_key())},
                       {"statement", statement_json(statement)}};
  entry["signature"] = format_hex(key.sign(entry_purpose, hash_of(entry)));
  return entry;
}

Result<Statement> Ledger::add(const nlohmann::json& entry) try {
  if (entry.at("version") != ledger_version) {
    return fail("it is not of version {}, which this Chicane reads", ledger_version);
  }
  const ContentId hash = hash_of(entry);
  const Result<PublicKey> signer = parse_public_key(entry.at("signer").get<std::string>());
  const std::optional<Signature> signature =
      parse_signature(entry.at("signature").get<std::string>());
  if (!signer || !signature || !is_signed_by(*signer, entry_purpose, hash, *signature)) {
    return fail("its signature is false, so it was forged, or changed after it was signed");
  }
  if (entry.at("room") != room_ || entry.at("number") != length_ + 1 ||
      entry.at("previous") != head_) {
    return fail("it does not follow the entry before it, so one has been left out or replaced");
  }
  Result<Statement> statement = read_statement(entry.at("statement"));
  CHICANE_TRY(statement);
  if (auto* decision = std::get_if<Decision>(&*statement)) {
    decision->number = length_ + 1;
    decision->decided_utc = entry.at("time_utc");
  }
  CHICANE_TRY(std::visit([this](const auto& body) { return apply(body); }, *statement));
  ++length_;
  head_ = format_hex(hash);
  signers_.insert(*signer);
  return statement;
} catch (const nlohmann::json::exception& error) {
  return fail("it is malformed: {}", error.what());
}

Bytes Ledger::head_statement(std::string_view nonce) const {
  return concatenate({bytes_of(fmt::format("{}\n{}\n{}\n{}", room_, length_, head_, nonce))});
}

std::string Ledger::sign_head(std::string_view nonce, const KeyPair& key) const {
  return format_hex(key.sign(head_purpose, head_statement(nonce)));
}

bool Ledger::is_head_signed_by(const PublicKey& key, std::string_view nonce,
                               std::string_view signature) const {
  const std::optional<Signature> bytes = parse_signature(signature);
  return bytes && is_signed_by(key, head_purpose, head_statement(nonce), *bytes);
}

const Season* Ledger::find_season(std::string_view name) const {
  const auto found =
      std::ranges::find_if(seasons_, [&](auto& one) { return one.rules.name == name; });
  return found == seasons_.end() ? nullptr : &*found;
}

std::vector<Decision> Ledger::decisions_on(const std::string& session_id) const {
  const auto found = decisions_.find(session_id);
  return found == decisions_.end() ? std::vector<Decision>() : found->second;
}

std::vector<CountedDriver> Ledger::classification_of(const CountedSession& session,
                                                     SessionKind kind) const {
  const std::vector<Decision> decisions = decisions_on(session.id);
  std::vector<CountedDriver> drivers = session.drivers;
  apply_sanctions(kind, drivers, [&](const CountedDriver& driver) {
    return sanction_of(driver.key, decisions, {session.ticks, session.resumes});
  });
  return drivers;
}

Result<Season*> Ledger::season_named(std::string_view name) {
  const Season* season = find_season(name);
  if (season == nullptr) {
    return fail("it is about a championship that has no rules on record");
  }
  return &seasons_[season - seasons_.data()];
}

Result<RoundRecord*> Ledger::record_of(const Fixture& fixture) {
  const Result<Season*> season = season_named(fixture.championship);
  CHICANE_TRY(season);
  return &(*season)->records.at(fixture.round - 1);
}

Status Ledger::apply(const ChampionshipRules& rules) {
  const Result<Season*> known = season_named(rules.name);
  (known ? **known : seasons_.emplace_back()).rules = rules;
  return {};
}

Status Ledger::apply(const statement::Enter& enter) {
  const Result<Season*> season = season_named(enter.championship);
  CHICANE_TRY(season);
  std::vector<SeasonEntry>& entries = (*season)->entries;
  const auto known = std::ranges::find(entries, enter.entry.key, &SeasonEntry::key);
  (known == entries.end() ? entries.emplace_back() : *known) = enter.entry;
  return {};
}

Status Ledger::apply(const statement::RemoveEntry& removal) {
  const Result<Season*> season = season_named(removal.championship);
  CHICANE_TRY(season);
  std::erase_if((*season)->entries, [&](const auto& entry) { return entry.key == removal.key; });
  return {};
}

Status Ledger::apply(const statement::SetGrid& grid) {
  const Result<RoundRecord*> record = record_of(grid.fixture);
  CHICANE_TRY(record);
  (*record)->grid = grid.keys;
  return {};
}

Status Ledger::apply(const statement::Start& start) {
  const Result<RoundRecord*> record = record_of(start.fixture);
  CHICANE_TRY(record);
  (*record)->started[start.fixture.session].push_back(start.id);
  return {};
}

Status Ledger::apply(const statement::Settle& settle) {
  const Result<RoundRecord*> record = record_of(settle.fixture);
  CHICANE_TRY(record);
  (*record)->settled[settle.fixture.session] = settle.counted;
  if (settle.fixture.session == SessionKind::race) {
    (*record)->entries = find_season(settle.fixture.championship)->entries;
  }
  return {};
}

Status Ledger::apply(const Decision& decision) {
  decisions_[decision.session_id].push_back(decision);
  return {};
}

}  // namespace chicane
