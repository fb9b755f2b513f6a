#include "server/access/ban_file.hpp"

#include <algorithm>

#include "server/base/durable_files.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/keys.hpp"
#include "shared/io/network.hpp"
#include "shared/text/text.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_ban_file_bytes = std::size_t{4} << 20U;

Result<BanLine> parse_ban_line(const TextFile& file, std::string_view text, std::size_t line) {
  const std::size_t mark = std::min(text.find('#'), text.size());
  const std::string entry(
      trimmed(with_strays_blanked(text.substr(0, mark), windows_no_break_space)));
  CHICANE_TRY(file.check_utf8(entry, line));
  const Result<std::string> target = entry.empty() ? entry : BanFile::target_of(entry);
  CHICANE_TRY(within(fmt::format("line {}", line), target));
  const std::string_view comment = trimmed(text.substr(std::min(mark + 1, text.size())));
  return BanLine{*target, std::string(comment), std::string(text)};
}

}  // namespace

Result<std::string> BanFile::target_of(std::string_view text) {
  if (const Result<PublicKey> key = parse_public_key(text)) {
    return format_hex(*key);
  }
  if (const Result<Address> address = parse_address(std::string(text), 0)) {
    return format_origin(*address);
  }
  return fail("cannot ban {}; expected a key of 64 hex digits, or an IP address", excerpt(text));
}

Result<BanFile> BanFile::read(const std::filesystem::path& path) {
  BanFile file;
  if (std::error_code error; !std::filesystem::exists(path, error) && !error) {
    return file;
  }
  const Result<TextFile> text = read_stored_list(path, max_ban_file_bytes);
  CHICANE_TRY(text);
  for (std::string_view rest = text->text; !rest.empty();) {
    Result<BanLine> line =
        within(path.string(), parse_ban_line(*text, take_line(rest), file.lines_.size() + 1));
    CHICANE_TRY(line);
    file.lines_.push_back(*std::move(line));
  }
  return file;
}

Bans bans_in(std::span<const BanLine> lines) {
  Bans bans;
  for (const BanLine& line : lines) {
    if (const Result<PublicKey> key = parse_public_key(line.target)) {
      bans.keys.insert(*key);
    } else if (const Result<Address> address = parse_address(line.target, 0)) {
      bans.origins.insert(origin_of(*address));
    }
  }
  return bans;
}

void BanFile::add(const std::string& target, std::string_view comment) {
  remove(target);
  const std::string safe = printable(comment);
  lines_.push_back({target, safe, safe.empty() ? target : fmt::format("{}  # {}", target, safe)});
}

void BanFile::remove(const std::string& target) {
  std::erase_if(lines_, [&](const BanLine& line) { return line.target == target; });
}

Status BanFile::write(const std::filesystem::path& path) const {
  std::string text;
  for (const BanLine& line : lines_) {
    text += line.text + '\n';
  }
  return write_durable_file(path, bytes_of(text));
}

}  // namespace chicane
