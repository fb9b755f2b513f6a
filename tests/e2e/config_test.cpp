// The config file, as `chicane-server --check` reads it.

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "tests/e2e/hosting.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/ring_track.hpp"

namespace chicane::test {
namespace {

struct ConfigFolder {
  Finished check(std::string_view text, Arguments flags = {}) const {
    REQUIRE(write_file(folder / "ring.csv", ring_track_csv()));
    REQUIRE(write_file(folder / "league.toml", text));
    flags.insert(flags.end(), {"--config", (folder / "league.toml").string(), "--check"});
    return run("chicane-server", flags);
  }

  ScratchFolder folder;
};

constexpr std::string_view two_rooms = R"(data = "kept"
[[room]]
name = "league"
tracks = ["ring.csv", "oval"]
cars = ["gt", "hyper"]
practice_s = 600
qualifying_s = 300
race_s = 1800

[[room]]
name = "trial"
mode = "time-trial"
)";

TEST_CASE_FIXTURE(ConfigFolder, "a check describes each room, and writes nothing") {
  const std::string out = succeeded(check(two_rooms)).out;
  CHECK(out == Contains("league: practice (10:00), qualifying (5:00), race (30:00) on ring, oval, "
                        "in gt, hyper"));
  CHECK(out == Contains("trial: time trial on circuit, in gt"));
  CHECK_FALSE(std::filesystem::exists(folder / "kept"));

  std::string from_notepad = "\xEF\xBB\xBF";
  for (const char c : two_rooms) {
    from_notepad += c == '\n' ? "\r\n" : std::string(1, c);
  }
  CHECK(succeeded(check(from_notepad)).out == out);
}

TEST_CASE_FIXTURE(ConfigFolder,
                  "a flag overrides the file in every room, and only if it is given") {
  const std::string out = succeeded(check(two_rooms, {"--laps", "3", "--track", "gravel"})).out;
  CHECK(out == Contains("qualifying (5:00), race (3 laps) on gravel, in gt, hyper"));
  CHECK(out == Contains("trial: time trial (3 laps) on gravel"));
}

TEST_CASE_FIXTURE(ConfigFolder,
                  "a wrong config gets its file, its line or its room, and the cause") {
  REQUIRE(write_file(folder / "short", "secret"));
  const std::pair<const char*, const char*> cases[] = {
      {"port = 70000", "league.toml: line 1: port"},
      {"version = 2", "version"},
      {"log_level = \"loud\"", "warning"},
      {"\n[[room]]\nlasp = 3", "line 3: room"},
      {"[[room]]\nlaps = \"three\"", "line 2"},
      {"[[room]]\nmode = \"rally\"", "time-trial"},
      {"[[room]]\nbot_skill = \"champion\"", "amateur"},
      {"[[room]]\nname = \"a/b\"", "letters, digits"},
      {"[[room]]\n[[room]]", "a name of its own"},
      {"[[room]]\ntracks = []", "has 0 names"},
      {"[[room]]\nmode = \"time-trial\"\npractice_s = 5", "is only for a room whose mode is"},
      {"[[room]]\ntracks = [\"gone.csv\"]", "room 'main': "},
      {"[[room]]\ncars = [\"gt\", \"gt\"]", "two cars are called 'gt'"},
      {"[[room]]\nseats = 4\nfill_to = 5", "fill_to is 5; expected at most 4"},
      {"[[room]]\npassword_file = \"gone\"", "gone"},
      {"listen = \"everywhere\"", "listen in "},
      {"public_url = \"race.example\"", "public_url in "},
      {"trusted_proxies = [\"10.0.0.0/99\"]", "trusted_proxies in "},
      {"database = \"mysql://db\"", "postgres"},
      {"[[room]]\nstart = \"admin\"", "there is no admin token"},
      {"data = \"short\"", "is a file"},
      {"bans = \"gone\"", "no such file of bans"},
      {"admin_token_file = \"short\"", "at least 16"},
  };
  for (const auto& [text, cause] : cases) {
    CAPTURE(std::string(text));
    check_refusal(check(text), cause);
  }
}

TEST_CASE("the config files that come with Chicane are sound") {
  for (const char* file : {"server/demo.toml", "docker/chicane.toml"}) {
    succeeded(run("chicane-server", {"--config", source_file(file).string(), "--check"}));
  }
}

}  // namespace
}  // namespace chicane::test
