#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/base/random.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/paths.hpp"

namespace chicane {
namespace {

using test::Contains;

TEST_CASE("a lap time rounds to the millisecond, and carries into minutes and hours") {
  CHECK(format_lap_time(83.456) == "1:23.456");
  CHECK(format_lap_time(5.02) == "0:05.020");
  CHECK(format_lap_time(59.9996) == "1:00.000");
  CHECK(format_lap_time(3723.456) == "1:02:03.456");
  CHECK(format_lap_time(-2.5) == "-0:02.500");
  CHECK(format_lap_time(-0.0004) == "0:00.000");
}

TEST_CASE("text cannot move the cursor or start a line, and keeps its accents") {
  CHECK(printable("Pérez 車 🏁") == "Pérez 車 🏁");
  CHECK(printable("a\n\x1b[2J") == "a\\x0a\\x1b[2J");
  CHECK(printable("\xc2\x9b") == "\\xc2\\x9b");
  CHECK(printable("\xc0\x80 \xe2\x82") == "\\xc0\\x80 \\xe2\\x82");
}

TEST_CASE("numbers are stored with the low byte first") {
  Bytes bytes;
  append_little_endian(bytes, std::uint32_t{0x01020304});
  append_little_endian(bytes, 1.0F);
  CHECK(format_hex(bytes) == "040302010000803f");
  CHECK(from_little_endian<std::uint32_t>(bytes) == 0x01020304);
}

TEST_CASE("the generator gives SplitMix64's published sequence") {
  Random random(0);
  CHECK(random.next() == 0xe220a8397b1dcdafU);
  CHECK(random.next() == 0x6e789e6aa1b965f4U);
}

TEST_CASE("a file is replaced whole, and leaves no draft behind") {
  const test::ScratchFolder folder;
  REQUIRE(write_file(folder / "a", "the first text"));
  REQUIRE(write_file(folder / "a", "ok"));
  CHECK(*read_file(folder / "a", 2) == Bytes{'o', 'k'});
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("a file that cannot be read or written is named with the cause") {
  const test::ScratchFolder folder;
  REQUIRE(write_file(folder / "big", "12345"));
  CHECK(read_file(folder / "big", 4).error().message == Contains("big: too large"));
  CHECK(read_file(folder / "gone", 4).error().message == Contains("gone: cannot read: No such"));
  CHECK(read_file(folder.path(), 4).error().message == Contains("Is a directory"));
  CHECK(write_file(folder / "gone/a", "x").error().message == Contains("cannot write: No such"));
}

}  // namespace
}  // namespace chicane
