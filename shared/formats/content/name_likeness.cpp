#include "shared/formats/content/name_likeness.hpp"

#include <array>
#include <string>

#include "shared/base/utf8.hpp"
#include "shared/crypto/identity.hpp"

namespace chicane {
namespace {

struct Twins {
  std::u32string_view others;
  std::u32string_view latin;
};

constexpr auto twins = std::to_array<Twins>({
    {U"01i", U"oll"},
    // Cyrillic capitals and small letters.
    {U"\u0410\u0412\u0421\u0415\u041d\u0406\u0408\u041a\u041c\u041e\u0420\u0405\u0422\u0425\u0423",
     U"abcehljkmopstxy"},
    {U"\u0430\u0432\u0441\u0435\u043d\u0456\u0458\u043a\u043c\u043e\u0440\u0455\u0442\u0445\u0443",
     U"abcehljkmopstxy"},
    {U"\u0501\u050c\u04bb\u04cf", U"dghl"},
    // Greek capitals and small letters.
    {U"\u0391\u0392\u0395\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a7\u03a5\u0396",
     U"abehlkmnoptxyz"},
    {U"\u03b1\u03b9\u03ba\u03bd\u03bf\u03c1\u03c4\u03c5\u03c7", U"alkvoptux"},
    // The Latin script g and dotless i.
    {U"\u0261\u0131", U"gl"},
});

char32_t plain_letter(char32_t code) {
  constexpr char32_t full_width_shift = 0xfee0;
  if (code >= U'!' + full_width_shift && code <= U'~' + full_width_shift) {
    code -= full_width_shift;
  }
  if (code >= U'A' && code <= U'Z') {
    code += U'a' - U'A';
  }
  for (const auto& [others, latin] : twins) {
    if (const std::size_t at = others.find(code); at != std::u32string_view::npos) {
      return latin[at];
    }
  }
  return code;
}

bool is_joiner(char32_t code) {
  constexpr std::u32string_view joiners = U"-_\u2010\u2011\u2012\u2013\u2212";
  return joiners.find(code) != std::u32string_view::npos;
}

std::u32string skeleton_of(std::string_view name) {
  std::u32string skeleton;
  while (!name.empty()) {
    const Utf8Character next = first_character(name).value_or(Utf8Character{0, 1});
    // Only a space or an invisible character is no name by itself.
    const bool is_drawn = static_cast<bool>(check_name(name.substr(0, next.bytes)));
    if (const char32_t letter = plain_letter(next.code); is_drawn && !is_joiner(letter)) {
      skeleton += letter;
    }
    name.remove_prefix(next.bytes);
  }
  return skeleton;
}

}  // namespace

bool look_alike(std::string_view one, std::string_view other) {
  return skeleton_of(one) == skeleton_of(other);
}

}  // namespace chicane
