#include "shared/crypto/folded_name.hpp"

#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "shared/base/utf8.hpp"
#include "shared/crypto/keys.hpp"

namespace chicane {
namespace {

/// Cyrillic and Greek small letters that pass for a Latin one, themselves or as capitals.
constexpr std::u32string_view foreign_letters =
    U"\u0430\u0432\u0441\u0501\u0435\u043d\u04bb\u0456\u0458\u043a\u043c\u043e\u0440\u0455\u0442"
    U"\u0445\u0443\u03b1\u03b2\u03b5\u03b7\u03b9\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c7\u03c5"
    U"\u03b6";
constexpr std::string_view latin_letters = "abcdehhijkmopstxyabehikmnoptxyz";
static_assert(foreign_letters.size() == latin_letters.size());

/// Without case or compatibility forms, and with each accent after its letter.
std::string decomposed(std::string_view name) {
  constexpr auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_DECOMPOSE |
                                                          UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()),
                                             std::ssize(name), &mapped, options);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  return size < 0 ? std::string(name) : std::string(mapped, mapped + size);
}

}  // namespace

std::string folded_name(std::string_view name) {
  const std::string plain = decomposed(name);
  std::string folded;
  for (std::string_view rest = plain; !rest.empty();) {
    const Utf8Character next = first_character(rest).value_or(Utf8Character{0, 1});
    if (const std::size_t at = foreign_letters.find(next.code); at != std::string_view::npos) {
      folded += latin_letters[at];
    } else if (next.code != ' ' || !folded.ends_with(' ')) {
      folded += rest.substr(0, next.bytes);
    }
    rest.remove_prefix(next.bytes);
  }
  return folded;
}

bool answers_to(const Identity& driver, std::string_view name_or_key) {
  if (const Result<PublicKey> key = parse_public_key(name_or_key)) {
    return driver.key == *key;
  }
  return check_name(name_or_key) && folded_name(driver.name) == folded_name(name_or_key);
}

}  // namespace chicane
