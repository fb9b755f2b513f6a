// A room's ledger: the stewards' decisions, and all that its championships rest on, in one signed
// hash chain. The server and an auditor read it with the same code, and work every table out from
// it. docs/ledger.md describes the entries.
#pragma once

#include <set>

#include "shared/crypto/keys.hpp"
#include "shared/formats/league/statements.hpp"

namespace chicane {

inline constexpr int ledger_version = 1;

class Ledger {
 public:
  explicit Ledger(std::string room) : room_(std::move(room)) {}

  /// The entry that would come next.
  nlohmann::json sign(const Statement& statement, const KeyPair& key, std::string_view utc) const;

  /// Takes the next entry, which may come from outside, and gives what it says. An error leaves the
  /// ledger as it was. Whether its signer deserves trust is for the caller; see `signers`.
  Result<Statement> add(const nlohmann::json& entry);

  /// A chain cannot show that its end has been cut off. So the server signs where the end is, with
  /// a nonce of the reader's. Both give the signature in hex.
  std::string sign_head(std::string_view nonce, const KeyPair& key) const;
  bool is_head_signed_by(const PublicKey& key, std::string_view nonce,
                         std::string_view signature) const;

  const std::string& room() const { return room_; }
  std::uint64_t length() const { return length_; }
  /// The hash of the last entry in hex, or nothing before the first.
  const std::string& head() const { return head_; }
  const std::set<PublicKey>& signers() const { return signers_; }

  /// In the order in which they were first recorded.
  const std::vector<Season>& seasons() const { return seasons_; }
  /// Null if there is none.
  const Season* find_season(std::string_view name) const;

  /// By session id, and then in order.
  const std::map<std::string, std::vector<Decision>>& decisions() const { return decisions_; }
  std::vector<Decision> decisions_on(const std::string& session_id) const;

  /// With the decisions applied.
  std::vector<CountedDriver> classification_of(const CountedSession& session,
                                               SessionKind kind) const;

 private:
  Status apply(const ChampionshipRules& rules);
  Status apply(const statement::Enter& enter);
  Status apply(const statement::RemoveEntry& removal);
  Status apply(const statement::SetGrid& grid);
  Status apply(const statement::Start& start);
  Status apply(const statement::Settle& settle);
  Status apply(const Decision& decision);
  Result<Season*> season_named(std::string_view name);
  Result<RoundRecord*> record_of(const Fixture& fixture);
  Bytes head_statement(std::string_view nonce) const;

  std::string room_;
  std::uint64_t length_ = 0;
  std::string head_;
  std::set<PublicKey> signers_;
  std::vector<Season> seasons_;
  std::map<std::string, std::vector<Decision>> decisions_;
};

}  // namespace chicane
