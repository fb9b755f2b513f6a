// Keys on disk: the user's own, a server's, and the servers that the user trusts.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/crypto/key_file.hpp"

namespace chicane {

Result<NamedKey> load_named_key(const std::filesystem::path& file);
Result<KeyPair> load_key(const std::filesystem::path& file);

/// Writes a file that only its owner can read, and its folder. It never replaces a file.
Status save_key(const std::filesystem::path& file, const KeyPair& key, std::string_view name = {});

/// Gives the key in the file this name, which `check_name` has passed.
Status rename_key(const std::filesystem::path& file, std::string_view name);

/// Makes the key and its folder if they are missing. Programs that start together get the same key.
Result<KeyPair> load_or_make_key(const std::filesystem::path& file);

/// `chicane/driver.key` under $XDG_CONFIG_HOME, or else under ~/.config.
Result<std::filesystem::path> user_key_file();

/// The key in `file`, or if that is empty the user's own, which is made on first use.
Result<NamedKey> load_named_user_key(const std::filesystem::path& file = {});
Result<KeyPair> load_user_key(const std::filesystem::path& file = {});

struct TrustedServer {
  PublicKey key{};
  std::string name;
  /// A name that is not UTF-8 cannot be typed, but its key is trusted all the same.
  Status name_encoding;
};

/// From `trusted-servers`, beside the user's key. Without that file, nobody is trusted.
Result<std::vector<TrustedServer>> load_trusted_servers();

/// Trusts the key under this name, which may be empty, or with `nullopt` stops trusting it. Every
/// other line of the file stays as it is.
Status set_trusted_server(const PublicKey& key, std::optional<std::string_view> name);

/// The key of the trusted server of that name, or else the key that the text spells.
Result<PublicKey> find_server_key(std::span<const TrustedServer> servers,
                                  std::string_view name_or_key);

}  // namespace chicane
