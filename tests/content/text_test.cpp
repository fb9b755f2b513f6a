#include "shared/text/text.hpp"

#include <doctest/doctest.h>

#include "shared/text/spelling.hpp"
#include "shared/text/structured_text.hpp"
#include "shared/text/text_file.hpp"
#include "tests/support/contains.hpp"

namespace chicane {
namespace {

using namespace std::string_view_literals;
using test::Contains;

std::string decoded(std::string_view bytes) {
  const Result<TextFile> file = decode_text(Bytes(bytes.begin(), bytes.end()), "f");
  return file ? file->text : file.error().message;
}

TEST_CASE("text is UTF-8 unless its byte-order mark says otherwise, with any line ends") {
  CHECK(decoded("\xef\xbb\xbfn\xc3\xa9\r\n") == "né\n");
  CHECK(decoded("\xff\xfen\0\xe9\0\r\0\n\0"sv) == "né\n");
  CHECK(decoded("\xfe\xff\0n\x20\xac\xd8\x3c\xdf\xc1"sv) == "n€🏁");
  CHECK(decoded("\xff\xfe\0\0n\0\0\0"sv) == "n");
  CHECK(decoded("\0\0\xfe\xff\0\0\0n"sv) == "n");
  CHECK(decoded("\xfe\xff" + std::string(100'000, '\x20')).size() == 150'000);
  CHECK(decoded("a\rb\r\rc\r\r\nd\r") == "a\nb\n\nc\nd\n");
  CHECK(decoded("").empty());
}

TEST_CASE("a stray byte does not change how the rest is read") {
  CHECK(decoded("é \xe9 €") == "é \xe9 €");
  CHECK(with_strays_blanked("é\xe9\xa0à\xc3") == "é  à ");
  CHECK(with_strays_blanked("é\xe9\xa0à", '\xa0') == "é\xe9 à");
}

TEST_CASE("binary data and broken UTF-16 are not text") {
  for (const std::string_view bytes : {"PK\3\4\0\0"sv, "\xff\xfen"sv, "\xff\xfe\x3c\xd8"sv}) {
    CHECK(decoded(bytes) == Contains("not a text file"));
  }
}

TEST_CASE("UTF-16 without a mark is refused as such") {
  CHECK(decoded("n\0\xe9\0"sv) == Contains("iconv -f UTF-16LE"));
  CHECK(decoded("\0n\0\xe9"sv) == Contains("iconv -f UTF-16BE"));
}

TEST_CASE("a number is all of its text, and finite") {
  CHECK(parse_number("+1.5E3") == 1500);
  CHECK(parse_number("-.5") == -0.5);
  for (const char* text : {"", "+", "+-1", "1,5", "1 m", "0x10", "nan", "inf", "1e999"}) {
    CHECK_FALSE(parse_number(text));
  }
}

TEST_CASE("an excerpt is short, printable and whole characters") {
  CHECK(excerpt("a\x1b[2J") == "\"a\\x1b[2J\"");
  CHECK(excerpt(std::string(39, 'a') + "éé") == '"' + std::string(39, 'a') + "...\"");
}

TEST_CASE("a long list is cut short") {
  const std::vector<std::string> items{"a", "b", "c"};
  CHECK(first_few(items, 3) == "a, b, c");
  CHECK(first_few(items, 1) == "a and 2 more");
}

TEST_CASE("each slip of the hand counts once") {
  CHECK(edit_distance("kitten", "sitting") == 3);
  CHECK(edit_distance("widht", "width") == 1);
  CHECK(edit_distance("", "abc") == 3);
}

TEST_CASE("quotes and comments neither count as nesting nor hide it") {
  const auto checked = [](const std::string& text) {
    const Result<std::string> status = screen_structured_text({text});
    return status ? "accepted" : status.error().message;
  };
  const std::string deep(max_text_nesting + 1, '[');
  CHECK(checked(deep.substr(1)) == "accepted");
  const std::vector<std::pair<std::string, std::string>> marks{
      {"\"", R"(\"'")"}, {"'", R"("\')"}, {R"(""")", R"(" """")"}, {"'''", "' '''''"},
      {"#", "\"\n"},     {"//", "\"\n"},  {"/*", "\"*/"}};
  for (const auto& mark : marks) {
    const auto& [open, close] = mark;
    CAPTURE(mark.first);
    CHECK(checked(fmt::format("{}{}{}", open, deep, close)) == "accepted");
    CHECK(checked(fmt::format("{}]]{}{}", open, close, deep)) ==
          Contains("brackets are nested more than 32 deep"));
  }
}

}  // namespace
}  // namespace chicane
