// The file of bans: a key or an IP address on each line, and comments after `#`. People may edit
// it too, so a change keeps every other line as it was.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/access/bans.hpp"
#include "shared/base/result.hpp"

namespace chicane {

struct BanLine {
  std::string target;   // Empty on a line that bans nothing.
  std::string comment;  // It need not be UTF-8.
  std::string text;
};

Bans bans_in(std::span<const BanLine> lines);

class BanFile {
 public:
  /// A file that is missing holds no bans.
  static Result<BanFile> read(const std::filesystem::path& path);

  /// The one spelling of a key or an origin.
  static Result<std::string> target_of(std::string_view text);

  const std::vector<BanLine>& lines() const { return lines_; }
  Bans bans() const { return bans_in(lines_); }

  // These take a `target_of`.
  void add(const std::string& target, std::string_view comment);
  void remove(const std::string& target);

  Status write(const std::filesystem::path& path) const;

 private:
  std::vector<BanLine> lines_;
};

}  // namespace chicane
