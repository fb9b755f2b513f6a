#include "shared/crypto/key_store.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/text/text.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_key_file_bytes = 4096;
constexpr std::size_t max_trusted_file_bytes = std::size_t{1} << 20U;

bool is_missing(const fs::path& file) {
  std::error_code error;
  return fs::symlink_status(file, error).type() == fs::file_type::not_found;
}

Status make_folder_of(const fs::path& file) {
  return file.has_parent_path() ? make_folder(file.parent_path()) : Status();
}

/// Fails if the name is taken. FAT has no links, and NFS has no such rename.
bool claim_name(const fs::path& draft, const fs::path& file) {
  return ::renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, file.c_str(), RENAME_NOREPLACE) == 0 ||
         ::link(draft.c_str(), file.c_str()) == 0;
}

bool take_name(const fs::path& draft, const fs::path& file) {
  return ::rename(draft.c_str(), file.c_str()) == 0;
}

/// The draft is private from its first moment, and `publish` gives it its name once it is whole.
Status write_key_file(const fs::path& file, const NamedKey& named,
                      bool (*publish)(const fs::path& draft, const fs::path& file)) {
  const std::string text = format_key_file(named);
  std::string draft = file.string() + ".XXXXXX";
  const int descriptor = ::mkstemp(draft.data());
  if (descriptor < 0) {
    return file_error(file, "write");
  }
  const bool saved = ::write(descriptor, text.data(), text.size()) == std::ssize(text) &&
                     ::fsync(descriptor) == 0 && publish(draft, file);
  Status status = saved ? Status() : file_error(file, "write");
  ::close(descriptor);
  ::unlink(draft.c_str());
  return status ? flush_to_disk(file.parent_path() / ".") : status;
}

fs::path variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  return value != nullptr ? value : "";
}

Result<fs::path> config_file(std::string_view name) {
  // The XDG specification has a relative path ignored.
  if (const fs::path config = variable("XDG_CONFIG_HOME"); config.is_absolute()) {
    return config / "chicane" / name;
  }
  if (const fs::path home = variable("HOME"); !home.empty()) {
    return home / ".config" / "chicane" / name;
  }
  return fail("there is no folder for keys; expected XDG_CONFIG_HOME or HOME to be set");
}

Result<fs::path> trusted_servers_file() {
  return config_file("trusted-servers");
}

/// A file that is missing has only its heading.
Result<TextFile> read_trusted_servers(const fs::path& file) {
  if (is_missing(file)) {
    return TextFile{"# A server's key and a name on each line.\n", file.string()};
  }
  return read_stored_list(file, max_trusted_file_bytes);
}

/// Nothing for a comment or an empty line.
Result<std::optional<TrustedServer>> parse_trusted_line(const TextFile& file, std::string_view text,
                                                        std::size_t line) {
  const std::string entry(trimmed(with_strays_blanked(text, windows_no_break_space)));
  if (entry.empty() || entry.starts_with('#')) {
    return std::optional<TrustedServer>();
  }
  const std::string digits = entry.substr(0, entry.find_first_of(" \t"));
  CHICANE_TRY(file.check_utf8(digits, line));
  const Result<PublicKey> key = parse_public_key(digits);
  CHICANE_TRY(within(fmt::format("line {}", line), key));
  const std::string_view name = trimmed(std::string_view(entry).substr(digits.size()));
  const Status utf8 = file.check_utf8(name, line);
  return std::optional(
      TrustedServer{*key, printable(name), utf8 ? utf8 : within(file.path, utf8.error())});
}

}  // namespace

Result<NamedKey> load_named_key(const fs::path& file) {
  const Result<std::string> text = read_value_file(file, max_key_file_bytes);
  CHICANE_TRY(text);
  return within(file.string(), parse_key_file(*text));
}

Result<KeyPair> load_key(const fs::path& file) {
  const Result<NamedKey> named = load_named_key(file);
  CHICANE_TRY(named);
  return named->key;
}

Status save_key(const fs::path& file, const KeyPair& key, std::string_view name) {
  CHICANE_TRY(make_folder_of(file));
  return write_key_file(file, {key, std::string(name)}, claim_name);
}

Status rename_key(const fs::path& file, std::string_view name) {
  const Result<KeyPair> key = load_key(file);
  CHICANE_TRY(key);
  // A link to a key that is kept elsewhere stays a link.
  std::error_code error;
  const fs::path target = fs::canonical(file, error);
  return write_key_file(error ? file : target, {*key, std::string(name)}, take_name);
}

Result<KeyPair> load_or_make_key(const fs::path& file) {
  if (is_missing(file)) {
    const Status saved = save_key(file, KeyPair::generate());
    if (!saved && is_missing(file)) {
      return saved.error();
    }
  }
  return load_key(file);
}

Result<fs::path> user_key_file() {
  return config_file("driver.key");
}

Result<NamedKey> load_named_user_key(const fs::path& file) {
  if (!file.empty()) {
    return load_named_key(file);
  }
  const Result<fs::path> own = user_key_file();
  CHICANE_TRY(own);
  CHICANE_TRY(load_or_make_key(*own));
  return load_named_key(*own);
}

Result<KeyPair> load_user_key(const fs::path& file) {
  const Result<NamedKey> named = load_named_user_key(file);
  CHICANE_TRY(named);
  return named->key;
}

Result<std::vector<TrustedServer>> load_trusted_servers() {
  std::vector<TrustedServer> servers;
  const Result<fs::path> path = trusted_servers_file();
  const Result<TextFile> file = path ? read_trusted_servers(*path) : TextFile();
  CHICANE_TRY(file);
  std::string_view rest = file->text;
  for (std::size_t line = 1; !rest.empty(); ++line) {
    const auto server = within(file->path, parse_trusted_line(*file, take_line(rest), line));
    CHICANE_TRY(server);
    if (*server) {
      servers.push_back(**server);
    }
  }
  return servers;
}

Status set_trusted_server(const PublicKey& key, std::optional<std::string_view> name) {
  const Result<fs::path> path = trusted_servers_file();
  const Result<TextFile> file = path ? read_trusted_servers(*path) : path.error();
  CHICANE_TRY(file);
  std::string text;
  std::string_view rest = file->text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = take_line(rest);
    const auto server = parse_trusted_line(*file, line, number);
    const bool holds_key = server && *server && (*server)->key == key;
    if (!holds_key) {
      text += fmt::format("{}\n", line);
    }
  }
  if (name) {
    text += fmt::format("{} {}\n", format_hex(key), printable(*name));
  }
  const Status folder = make_folder_of(*path);
  return folder ? write_file(*path, text) : folder;
}

Result<PublicKey> find_server_key(std::span<const TrustedServer> servers,
                                  std::string_view name_or_key) {
  const auto named = std::ranges::find(servers, name_or_key, &TrustedServer::name);
  if (named != servers.end() && !name_or_key.empty()) {
    return named->key;
  }
  if (Result<PublicKey> key = parse_public_key(name_or_key)) {
    return key;
  }
  for (const TrustedServer& server : servers) {
    if (!server.name_encoding) {
      return within("no server is called " + excerpt(name_or_key), server.name_encoding.error());
    }
  }
  return fail("no server is called {}; expected a trusted server's name, or 64 hex digits",
              excerpt(name_or_key));
}

}  // namespace chicane
