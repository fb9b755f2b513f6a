#include "shared/net/messages.hpp"

#include <bit>

#include <doctest/doctest.h>

#include "shared/base/random.hpp"
#include "tests/support/seeds.hpp"

namespace chicane {
namespace {

/// Every field differs from its default, so that one that is dropped or swapped shows.
std::vector<Message> one_of_each() {
  const Endurance endurance{.fuel_rate = 2,
                            .wear_rate = 3,
                            .tanks_kg = {50, 60},
                            .compounds = {{{}, {1.5F, 0.5F, 2}}},
                            .forecast = {{{{10, 0.25F}, {70, 1}}}, 2},
                            .pit_lane = PitLaneSpec{true, -200, 150, 60},
                            .safety_car_kph = 90,
                            .stops = 4,
                            .flags = true};
  const WorldSettings world{7, 720, DamageMode::visual, false, true, 2, 1, endurance};
  const PitRequest service{true, true, Compound::wet, 100};
  return {
      message::Challenge{9, 8, {1, 2, 3}, {4, 5, 6}},
      message::Join{9, "main", {"Zoë", {7, 8}, true}, {9, 10}, {11}, true, {true, true, true, 2}},
      message::Welcome{7, {1, 2, 3}, {{4}, {5, 6}}},
      message::Ready{7, 1, true, "Bob"},
      message::Roster{
          "main",
          Mode::race,
          SessionKind::qualifying,
          true,
          Hold::admin,
          3,
          {{"Ann", true, 2, 0, 5, false, true, 61'000'000},
           {"Bob"},
           {.name = "Cy", .entry = 2, .owner = EntryOwner{1, 3'000'000, {-1'500'000, true}}}}},
      message::Start{3,
                     6,
                     Pace::stepped,
                     0x1122334455667788,
                     {Mode::time_trial, {SessionKind::practice, 12, 480}, 99, 2, world},
                     true,
                     true,
                     "Zoë"},
      message::Inputs{
          3, {{Tick{1} << 40U, 4, {-2047, 255, 1, all_buttons, service}}, {8, 240, {}}}, 77},
      message::Frames{{1, 2, 3}, 0xfedcba9876543210, {Tick{1} << 33U, -5, 17}},
      message::Resync{3, Tick{1} << 35U, {0x0102030405060708, 9}},
      message::Snapshot{{{1}, {2, 3}, 4}, {5}, {6, 7}},
      message::End{},
      message::Goodbye{Farewell::room_full, "the room is full"},
      message::Pause{std::chrono::milliseconds(4321)},
      message::Chat{70'000, {{Speaker::driver, "Zoë", "hello"}, {Speaker::race_control, "", "go"}}},
      message::ChatReceipt{70'002},
      message::Say{"größer"},
      message::Heartbeat{},
  };
}

bool survives(const Message& message) {
  return static_cast<bool>(decode_message(*encode_message(message)));
}

TEST_CASE("every kind of message comes back as it was sent, from any alignment") {
  const std::vector<Message> messages = one_of_each();
  REQUIRE(messages.size() == std::variant_size_v<Message>);
  for (const Message& message : messages) {
    CAPTURE(message.index());
    Bytes shifted = *encode_message(message);
    shifted.insert(shifted.begin(), 0);
    const Result<Message> decoded = decode_message(ByteView(shifted).subspan(1));
    REQUIRE(decoded);
    CHECK(*decoded == message);
  }
}

TEST_CASE("a goodbye of an unknown reason keeps its text, cut between characters") {
  const std::string fits(499, 'x');
  const message::Goodbye later{std::bit_cast<Farewell>(std::uint8_t{200}), fits + "ëx"};
  const Result<Message> decoded = decode_message(*encode_message(later));
  REQUIRE(decoded);
  CHECK(*decoded == Message(message::Goodbye{Farewell::other, fits}));
}

TEST_CASE("the longest messages of a client fit one datagram") {
  const message::Inputs inputs{1, std::vector<StampedInput>(max_inputs_per_message), 1};
  CHECK(encode_message(inputs)->size() <= max_client_message_bytes);
  const StampedInput pitting{.input = {.pit = {.stop = true}}};
  CHECK(encode_message(message::Inputs{1, std::vector(max_inputs_with_pit_requests, pitting), 1})
            ->size() <= max_client_message_bytes);
  const std::string longest(max_name_bytes, 'x');
  CHECK(encode_message(message::Join{.room = longest, .driver = {longest}})->size() <=
        max_client_message_bytes);
}

TEST_CASE("a pause of unknown length differs from one whose countdown has run out") {
  for (const message::Pause pause : {message::Pause{}, {std::chrono::milliseconds(0)}}) {
    CHECK(*decode_message(*encode_message(pause)) == Message(pause));
  }
}

TEST_CASE("a Join says each feature by itself") {
  for (const ClientFeatures features : {ClientFeatures{}, {.chat = true}, {.pause = true}}) {
    const message::Join join{.features = features};
    CHECK(*decode_message(*encode_message(join)) == Message(join));
  }
}

TEST_CASE("the longest Chat fits one datagram, since it may be lost") {
  const ChatLine longest{Speaker::driver, std::string(max_name_bytes, 'n'),
                         std::string(max_chat_bytes, 't')};
  message::Chat chat{1, std::vector(max_chat_lines_per_message, longest)};
  CHECK(encode_message(chat)->size() <= max_client_message_bytes);
  CHECK(survives(chat));
  chat.lines.push_back(longest);
  CHECK_FALSE(survives(chat));
}

TEST_CASE("values that no program of ours would send are refused") {
  CHECK(survives(message::Inputs{1, {{0, 1, {.steer = full_steer}}}}));
  CHECK_FALSE(survives(message::Inputs{1, {{0, 1, {.steer = full_steer + 1}}}}));
  CHECK_FALSE(survives(message::Inputs{1, {{0, 1, {.buttons = all_buttons + 1}}}}));
  CHECK_FALSE(survives(message::Inputs{1, {{0, 1, {.pit = {.fuel_percent = 101}}}}}));
  CHECK_FALSE(survives(
      message::Inputs{1, {{0, 1, {.pit = {.tyres = std::bit_cast<Compound>(std::uint8_t{5})}}}}}));
  CHECK_FALSE(
      survives(message::Start{.setup = {.world = {.endurance = Endurance{.fuel_rate = -1}}}}));
  CHECK_FALSE(survives(message::Inputs{1, {{0, 0, {}}}}));
  CHECK_FALSE(survives(message::Inputs{1, {{0, max_lead_ticks + 1, {}}}}));
  CHECK_FALSE(survives(message::Inputs{1, std::vector<StampedInput>(max_inputs_per_message + 1)}));
  CHECK_FALSE(survives(message::Resync{1, 0, std::vector<std::uint64_t>(frames_per_message + 1)}));
  CHECK(survives(message::Start{}));
  CHECK_FALSE(survives(message::Start{.seat = 1}));
  CHECK_FALSE(survives(message::Welcome{}));
  CHECK_FALSE(survives(message::Welcome{0, {}, std::vector<Bytes>(max_models + 1)}));
  CHECK_FALSE(decode_message({}));
}

TEST_CASE("a damaged message is refused, or reads as one that can be sent again") {
  Random random(1);
  int refused = 0;
  for (const Message& message : one_of_each()) {
    for (int trial = 0; trial < 1000; ++trial) {
      Bytes bytes = *encode_message(message);
      const auto size = static_cast<std::uint32_t>(bytes.size());
      bytes[random.below(size)] = static_cast<std::uint8_t>(random.next());
      bytes.resize(test::chance(random, 0.2F) ? random.below(size) : size);
      if (const Result<Message> decoded = decode_message(bytes)) {
        REQUIRE(*decode_message(*encode_message(*decoded)) == *decoded);
      } else {
        ++refused;
      }
    }
  }
  CHECK(refused > 1000);
}

}  // namespace
}  // namespace chicane
