// Telling a known track or car from its namesakes.
#include "shared/formats/replay/known_content.hpp"

#include <map>

#include <doctest/doctest.h>

#include "shared/base/format.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/content/cars/load_car.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "tests/support/must.hpp"

namespace chicane {
namespace {

NamedContent car_called(std::string name, std::uint8_t id = 1) {
  return {ContentKind::car, std::move(name), ContentId{id}};
}

NamedContent builtin_car(const std::string& name) {
  std::vector<std::string> warnings;
  return {ContentKind::car, name, car_id(test::must(load_car(name, warnings))->spec())};
}

/// Empty if it is the namesake of none.
std::string taken_for(NamedContent content, const std::vector<KnownContent>& also_known = {}) {
  const Recognition found = recognise(std::move(content), also_known);
  return found.namesake_of ? describe_known(*found.namesake_of) : "";
}

TEST_CASE("the pinned names and ids are those of the built-in tracks and cars") {
  std::map<std::string, std::string> real;
  for (const std::string_view name : builtin_track_names()) {
    std::vector<std::string> warnings;
    const auto track = test::must(load_track(name, {}, warnings));
    real["track " + track->spec().name] = format_hex(track_id(track->spec()));
  }
  for (const std::string& name : builtin_car_names()) {
    real["car " + name] = format_hex(builtin_car(name).id);
  }
  CHECK(builtin_content().size() == real.size());
  for (const auto& [origin, content] : builtin_content()) {
    CHECK(format_hex(content.id) ==
          real[fmt::format("{} {}", name_of(content.kind), content.name)]);
  }
}

TEST_CASE("a name that only looks like a known one makes a namesake too") {
  for (const char* name :
       {"gt", "GT", " gt ", "g-t", "g\u200bt", "\uff47\uff54", "G\u0422", "G\u03a4", "\u0261t"}) {
    CAPTURE(name);
    CHECK(taken_for(car_called(name)) == "the built-in gt");
  }
  CHECK(taken_for(car_called("raIIy")) == "the built-in rally");
  CHECK(taken_for(car_called("f\u043ermu1\u0430")) == "the built-in formula");
  CHECK(taken_for({ContentKind::track, "Proving Ground"}) == "the built-in proving-ground");
  for (const char* name : {"gt3", "gt light", "oval", "", "\u9234\u9e7f"}) {
    CAPTURE(name);
    CHECK(taken_for(car_called(name)).empty());
  }
}

TEST_CASE("a built-in car is known under any name, and is a namesake under another's") {
  NamedContent car = builtin_car("hyper");
  CHECK(taken_for(car).empty());
  car.name = "mine";
  CHECK(recognise(car, {}).same_as->content.name == "hyper");
  CHECK(taken_for(car).empty());
  car.name = "gt";
  CHECK(namesake_warning(recognise(car, {}))->ends_with("; it is the built-in hyper"));
}

TEST_CASE("a server's cars are known, but do not become built-in by their names") {
  const std::vector<KnownContent> hosted{{ContentOrigin::hosted, car_called("gt", 1)},
                                         {ContentOrigin::hosted, car_called("kart", 2)},
                                         {ContentOrigin::hosted, car_called("kart", 3)}};
  CHECK(taken_for(car_called("kart", 3), hosted).empty());
  CHECK(taken_for(car_called("kart", 4), hosted) == "this server's kart");
  CHECK(taken_for(builtin_car("gt"), hosted) == "this server's gt");
  const Recognition own = recognise(car_called("gt", 1), hosted);
  CHECK(describe_known(*own.namesake_of) == "the built-in gt");
  CHECK(describe_known(*own.same_as) == "this server's gt");
}

}  // namespace
}  // namespace chicane
