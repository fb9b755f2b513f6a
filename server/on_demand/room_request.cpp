#include "server/on_demand/room_request.hpp"

#include <algorithm>
#include <array>

#include "server/config/load_rooms.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// Without i, l, o and u, which are easily misread.
constexpr std::string_view room_suffix_digits = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr std::size_t room_suffix_bytes = 12;
constexpr std::size_t max_stem_bytes = max_room_name_bytes - 1 - room_suffix_bytes;
constexpr std::size_t max_room_password_bytes = 256;
constexpr std::size_t choices_shown = 12;

Result<std::string> text_field(const Json& value) {
  return value.is_string() ? Result<std::string>(value.get<std::string>())
                           : fail("expected a text");
}

Status read_whole_number(const Json& value, int least, int most, std::optional<int>& field) {
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() < std::uint64_t(least) ||
      value.get<std::uint64_t>() > std::uint64_t(most)) {
    return fail("expected a whole number from {} to {}", least, most);
  }
  field = value.get<int>();
  return {};
}

/// `offered` has tracks, or cars.
template <class Content>
Result<Content> pick_offered(const Json& value, const std::vector<Content>& offered) {
  const Result<std::string> name = text_field(value);
  CHICANE_TRY(name);
  std::vector<std::string> names;
  for (const Content& content : offered) {
    if (content->spec().name == *name) {
      return content;
    }
    names.push_back(excerpt(content->spec().name));
  }
  return fail("{} is not on offer; expected one of {}", excerpt(*name),
              first_few(names, choices_shown));
}

Status take_stem(const Json& value, const RoomOffer& /*offer*/, RoomRequest& request) {
  const Result<std::string> text = text_field(value);
  CHICANE_TRY(text);
  std::string stem = lower_case(trimmed(*text));
  if (stem.empty()) {
    return {};
  }
  std::ranges::replace(stem, ' ', '-');
  // A leading dash would make it a flag in a command, and a formula in a spreadsheet.
  if (stem.size() > max_stem_bytes || !is_room_name(stem) || stem.starts_with('-')) {
    return fail("expected up to {} ASCII letters, digits, spaces, - and _, and no - at the start",
                max_stem_bytes);
  }
  request.stem = std::move(stem);
  return {};
}

/// The page and a password file both trim a password, so one that trimming changes is of no use.
Status take_password(const Json& value, const RoomOffer& /*offer*/, RoomRequest& request) {
  const Result<std::string> text = text_field(value);
  CHICANE_TRY(text);
  const bool has_control = std::ranges::any_of(*text, [](unsigned char c) { return c < ' '; });
  if (text->size() > max_room_password_bytes || trimmed(*text) != *text || has_control) {
    return fail("expected one line of at most {} bytes, with no space at either end",
                max_room_password_bytes);
  }
  request.password = *text;
  return {};
}

Status take_track(const Json& value, const RoomOffer& offer, RoomRequest& request) {
  const auto track = pick_offered(value, offer.room.tracks);
  CHICANE_TRY(track);
  request.venue.track = *track;
  return {};
}

Status take_cars(const Json& value, const RoomOffer& offer, RoomRequest& request) {
  if (!value.is_array() || value.empty()) {
    return fail("expected a list of at least one name");
  }
  request.venue.models.clear();
  for (const Json& name : value) {
    const auto car = pick_offered(name, offer.room.cars);
    CHICANE_TRY(car);
    if (std::ranges::count(request.venue.models, *car) == 0) {
      request.venue.models.push_back(*car);
    }
  }
  return {};
}

Status take_mode(const Json& value, const RoomOffer& /*offer*/, RoomRequest& request) {
  if (!value.is_string() || std::ranges::count(mode_names, value.get<std::string>()) == 0) {
    return fail("expected {}", fmt::join(mode_names, " or "));
  }
  request.mode = value.get<std::string>();
  return {};
}

Status take_race_length(const Json& value, const RoomOffer& offer, RoomRequest& request) {
  return read_whole_number(value, 1, offer.config.max_laps, request.laps);
}

Status take_bots(const Json& value, const RoomOffer& offer, RoomRequest& request) {
  return read_whole_number(value, 0, offer.max_bots(), request.bots);
}

struct RequestField {
  std::string_view name;
  Status (*take)(const Json& value, const RoomOffer& offer, RoomRequest& request);
};

constexpr std::array<RequestField, 7> request_fields{{{"name", take_stem},
                                                      {"password", take_password},
                                                      {"track", take_track},
                                                      {"cars", take_cars},
                                                      {"mode", take_mode},
                                                      {"laps", take_race_length},
                                                      {"bots", take_bots}}};

Error unknown_request_field(std::string_view name) {
  std::array<std::string_view, request_fields.size()> known;
  std::ranges::transform(request_fields, known.begin(), &RequestField::name);
  return fail("there is no field {}; expected {}", excerpt(name), fmt::join(known, ", "));
}

void drop_race_keys(RoomConfig& room) {
  room.laps = room.practice_s = room.qualifying_s = room.race_s = 0;
  room.start = RoomConfig().start;
  room.endurance = {};
}

}  // namespace

Result<RoomRequest> read_room_request(const Json& body, const RoomOffer& offer) {
  if (!body.is_object()) {
    return fail(R"(the body is no JSON object; expected one such as {{"laps":1}})");
  }
  RoomRequest request{.venue = {offer.room.tracks.front(), offer.room.cars},
                      .mode = offer.config.room.mode};
  for (const auto& item : body.items()) {
    // Ignoring a misspelt "password" would open the room to all.
    const auto* field = std::ranges::find(request_fields, item.key(), &RequestField::name);
    if (field == request_fields.end()) {
      return unknown_request_field(item.key());
    }
    if (!item.value().is_null()) {
      CHICANE_TRY(within(field->name, field->take(item.value(), offer, request)));
    }
  }
  return request;
}

Json room_request_json(const RoomRequest& request) {
  Json cars = Json::array();
  for (const auto& car : request.venue.models) {
    cars.push_back(car->spec().name);
  }
  return {{"name", request.stem},
          {"password", request.password},
          {"track", request.venue.track->spec().name},
          {"cars", std::move(cars)},
          {"mode", request.mode},
          {"laps", request.laps ? Json(*request.laps) : Json()},
          {"bots", request.bots ? Json(*request.bots) : Json()}};
}

std::string fresh_room_name(const RoomRequest& request) {
  std::string name = request.stem + '-';
  const Secret random = random_secret();
  for (const std::uint8_t byte : ByteView(random).first(room_suffix_bytes)) {
    name += room_suffix_digits[byte % room_suffix_digits.size()];
  }
  return name;
}

Result<RoomSettings> requested_room(const RoomRequest& request, const RoomOffer& offer,
                                    std::string name) {
  RoomConfig config = offer.config.room;
  config.name = std::move(name);
  if (request.mode == name_of(Mode::race)) {
    config.laps = offer.race_laps();
  } else if (request.mode != config.mode) {
    drop_race_keys(config);
  }
  config.mode = request.mode;
  if (request.laps) {
    config.laps = *request.laps;
    config.race_s = 0;
  }
  if (request.bots) {
    config.bots = *request.bots;
    config.fill_to = 0;
  }
  Result<RoomSettings> room = room_at(config, request.venue);
  CHICANE_TRY(room);
  room->password = request.password;
  room->on_demand = true;
  return room;
}

}  // namespace chicane
