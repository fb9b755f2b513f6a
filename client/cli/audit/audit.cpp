// chicane audit: recomputes all that a server shows. It trusts only signatures and its own
// simulation. docs/audit.md says what that proves.

#include "client/cli/audit/boards.hpp"
#include "client/cli/audit/championships.hpp"
#include "client/cli/audit/sessions.hpp"
#include "client/cli/commands.hpp"
#include "shared/crypto/key_store.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

struct AuditOptions {
  ServerFlags server;
  std::vector<std::string> keys;
  std::vector<std::string> heads;
  bool json = false;
};

std::vector<PublicKey> pinned_keys(const AuditOptions& options) {
  std::vector<PublicKey> keys;
  keys.reserve(options.keys.size());
  for (const std::string& key : options.keys) {
    keys.push_back(require(find_server_key(require(load_trusted_servers()), key), "--key"));
  }
  return keys;
}

std::vector<std::string> demanded_heads(const AuditOptions& options) {
  std::vector<std::string> heads;
  heads.reserve(options.heads.size());
  for (const std::string& given : options.heads) {
    const std::string& head = heads.emplace_back(lower_case(given));
    if (head.size() != 2 * sizeof(ContentId) ||
        head.find_first_not_of("0123456789abcdef") != std::string::npos) {
      give_up(fail("--head is {}; expected 64 hex digits, as an audit printed", excerpt(given)));
    }
  }
  return heads;
}

PublicKey stated_key(ServerApi& server, const AuditReport& report) {
  const std::string stated =
      require(read_answer(server.get({.segments = {"server"}}),
                          [](const Json& about) { return about.at("key").get<std::string>(); }));
  const PublicKey key = require(parse_public_key(stated), "the server's key");
  report.note(
      fmt::format("using the key that the server states; once its operator has confirmed it, "
                  "add --key {}",
                  format_hex(key)));
  return key;
}

void check_server(const AuditContext& context, const std::vector<std::string>& heads) {
  LedgerAudit ledgers(context, heads);
  SessionAudit sessions(context, ledgers);
  ledgers.check_all(sessions.rooms());
  ledgers.check_heads();
  sessions.check_listed();
  check_championships(context, ledgers);
  sessions.check_recorded();
  check_boards(context);
}

Exit run_audit(const AuditOptions& options) {
  const std::vector<std::string> heads = demanded_heads(options);
  ServerApi server(options.server);
  AuditReport report(options.json);
  server.wait_when_busy([&](std::chrono::seconds wait) { report.note_wait(wait); });
  AuditContext context{server, report, pinned_keys(options), !options.keys.empty()};
  if (!context.is_pinned) {
    context.signers = {stated_key(server, report)};
  }
  try {
    check_server(context, heads);
  } catch (const std::exception& error) {
    // A server must not be able to bury a difference under a later failure.
    report.note(fmt::format("chicane: the audit could not finish: {}", error.what()));
    return report.has_differences() ? Exit::check_failed : Exit::bad_usage;
  }
  report.print_totals();
  return report.has_differences() ? Exit::check_failed : Exit::done;
}

}  // namespace

void declare_audit(Command command) {
  AuditOptions& options = set_action(command, run_audit);
  command.example("chicane audit localhost:8240");
  add_server_flags(command, options.server);
  command.texts(
      "--key", options.keys,
      "Accepts only this signer: its key, or its name among the trusted. May be repeated");
  command.texts("--head", options.heads,
                "Demands that a ledger still holds this head of an earlier audit. May be repeated");
  command.flag("--json", options.json, "Prints one JSON object for each thing that is checked");
}

}  // namespace chicane
