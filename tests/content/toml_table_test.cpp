#include "shared/text/toml_table.hpp"

#include <array>
#include <functional>

#include <doctest/doctest.h>

namespace chicane {
namespace {

/// What is wrong with the text, for a format that asks for these keys.
std::string error_of(std::string_view text, const std::function<void(const TomlTable&)>& ask) {
  const Result<TomlTable> top = TomlTable::parse({std::string(text)});
  if (!top) {
    return top.error().message;
  }
  ask(*top);
  const Status status = top->finish();
  return status ? "" : status.error().message;
}

void ask_for_mass(const TomlTable& top) {
  top.table("body").number("mass_kg", 1, 10);
}

TEST_CASE("every type of TOML value is read, and an absent key gives its fallback") {
  constexpr std::array<std::string_view, 2> sides{"left", "right"};
  const auto ask = [&](const TomlTable& top) {
    CHECK(top.number("whole", 0, 9) == 3);
    CHECK(top.number("absent", 0, 9, 4.5) == 4.5);
    CHECK(top.integer("whole", 0, 9) == 3);
    CHECK(top.boolean("on"));
    CHECK(top.text("side") == "right");
    CHECK(top.choice("side", sides) == 1);
    CHECK(top.numbers("list", 0, 9) == std::vector{1.0, 2.5});
    CHECK(top.texts("words") == std::vector<std::string>{"a", "b"});
    CHECK(top.table("no_table").integer("count", 0, 9, 7) == 7);
    CHECK(top.tables("no_tables").empty());
  };
  CHECK(error_of("whole = 3\non = true\nside = 'right'\nlist = [1, 2.5]\nwords = ['a', 'b']", ask)
            .empty());
}

TEST_CASE("a wrong value is reported with its line, its key and what was expected") {
  for (const std::string value : {"11", "0.5", "nan", "inf", "true", "\"5\""}) {
    CHECK(error_of("\n[body]\nmass_kg = " + value, ask_for_mass) ==
          "line 3: body.mass_kg is " + value + "; expected a number from 1 to 10");
  }
  CHECK(error_of("body = 4", ask_for_mass) == "line 1: body is 4; expected a table");
  CHECK(error_of("\n[body]", ask_for_mass) ==
        "line 2: body.mass_kg is missing; expected a number from 1 to 10");
  CHECK(error_of("a = [\n1,\n20]", [](const TomlTable& top) { top.numbers("a", 0, 9); }) ==
        "line 3: a holds 20; expected a list of numbers from 0 to 9");
  CHECK(error_of("a = 1\nb = 1,5", ask_for_mass).starts_with("line 2: not valid TOML"));
}

TEST_CASE("a limit that is a float accepts the decimal that it stands for") {
  const auto ask = [](const TomlTable& top) { top.number("a", 0.1F, 1.45F); };
  CHECK(error_of("a = 0.1", ask).empty());
  CHECK(error_of("a = 0.0999", ask) == "line 1: a is 0.0999; expected a number from 0.1 to 1.45");
}

TEST_CASE("a misspelt key is reported as such, and not as a missing one") {
  for (const std::string key : {"mas_kg", "MASS_KG", "mass", "mass_pounds"}) {
    CHECK(error_of("[body]\n" + key + " = 5", ask_for_mass) ==
          "line 2: body." + key + " is not a known key; did you mean mass_kg?");
  }
  CHECK(error_of("[bodi]\nmass_kg = 5", ask_for_mass) ==
        "line 1: bodi is not a known key; did you mean body?");
  CHECK(error_of("[body]\nmass_kg = 5\ncolour = 1", ask_for_mass) ==
        "line 3: body.colour is not a known key; expected one of mass_kg");
}

TEST_CASE("a key in a list of tables is named by its place") {
  const auto ask = [](const TomlTable& top) {
    for (const TomlTable& room : top.tables("room")) {
      room.integer("laps", 1, 9);
    }
  };
  CHECK(error_of("[[room]]\nlaps = 1\n[[room]]\nlaps = 1.5", ask) ==
        "line 4: room[2].laps is 1.5; expected a whole number from 1 to 9");
}

TEST_CASE("control characters in a key or a value do not reach the terminal") {
  for (const char* text : {"\"\\u001b[2J\" = 1", "body.mass_kg = \"\\u001b[2J\""}) {
    const std::string error = error_of(text, ask_for_mass);
    CHECK(error.find("\\x1b") != std::string::npos);
    CHECK(error.find('\x1b') == std::string::npos);
  }
}

TEST_CASE("a file past a limit is refused, and a long line of decimals or addresses is not") {
  const auto repeated = [](std::string_view piece, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) {
      text += piece;
    }
    return text;
  };
  for (const char* part : {"a.", "1.", "1.1 . ", "\"=\"."}) {
    CHECK(error_of(repeated(part, 100'000) + "a = 1", ask_for_mass)
              .starts_with("line 1: keys are nested more than 32 deep"));
  }
  CHECK(error_of("a = " + repeated("[", 100'000), ask_for_mass)
            .starts_with("line 1: brackets are nested"));
  CHECK(error_of(std::string(max_toml_bytes + 1, ' '), ask_for_mass) ==
        "too large; expected at most 1048576 bytes of TOML");
  CHECK(error_of("a = [" + repeated("{},", 20'001) + "]", [](const TomlTable& top) {
          top.tables("a");
        }) == "line 1: a has 20001 entries; expected at most 20000");
  CHECK(error_of("a = [" + repeated("'10.0.0.1',", 100) + "]", [](const TomlTable& top) {
          top.texts("a");
        }).empty());
  CHECK(error_of("a = [" + repeated("1.5,", 1000) + "] # " + repeated(".", 100),
                 [](const TomlTable& top) { top.numbers("a", 0, 9); })
            .empty());
}

}  // namespace
}  // namespace chicane
