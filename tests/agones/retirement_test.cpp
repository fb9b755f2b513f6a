// The stages of a server's end, on a given clock.

#include "server/agones/retirement.hpp"

#include <csignal>

#include <doctest/doctest.h>

namespace chicane::test {
namespace {

using namespace std::chrono_literals;
using enum RetirementStage;

struct RetirementRig {
  RetirementStage after(Instant time) {
    now += time;
    retirement.update(progress, now);
    return retirement.stage();
  }

  void begin_to_deliver() {
    retirement.begin();
    progress = {.undelivered = {"sessions: 2"}};
    REQUIRE(after(0s) == delivering);
    REQUIRE(after(0s) == delivering);
  }

  Retirement retirement{1h};
  RetirementProgress progress{.has_open_room = true};
  Instant now = 100h;
};

TEST_CASE_FIXTURE(RetirementRig, "an update waits for a day-long race, and then for SIGTERM") {
  retirement.begin();
  CHECK(retirement.sessions_deadline() == never);
  CHECK(after(24h) == finishing_sessions);
  progress.has_open_room = false;
  CHECK(after(1s) == delivering);
  CHECK(after(1s) == calling_shutdown);
  retirement.confirm_shutdown(now);
  CHECK(after(9s) == awaiting_sigterm);
  SUBCASE("which comes") {
    retirement.take_signal(SIGTERM, now);
    CHECK(retirement.stage() == over);
  }
  SUBCASE("which never comes") {
    CHECK(after(1s) == over);
  }
}

TEST_CASE_FIXTURE(RetirementRig, "after SIGTERM, everything fits in the grace period") {
  retirement.take_signal(SIGTERM, now);
  CHECK(retirement.sessions_deadline() == now + 59min);
  progress = {.undelivered = {"sessions: 1"}};
  CHECK(after(59min) == delivering);
  CHECK(after(44s) == delivering);
  CHECK(after(1s) == calling_shutdown);
  retirement.confirm_shutdown(now);
  CHECK(retirement.stage() == over);
}

TEST_CASE_FIXTURE(RetirementRig, "a database that is away is awaited for 30 s") {
  begin_to_deliver();
  progress.is_database_up = false;
  CHECK(after(29s) == delivering);
  CHECK(after(1s) == calling_shutdown);
  CHECK(after(shutdown_limit) == over);
}

TEST_CASE_FIXTURE(RetirementRig, "a database that answers is awaited while it makes headway") {
  begin_to_deliver();
  CHECK(after(9min) == delivering);
  progress.undelivered = {"sessions: 1"};
  CHECK(after(0s) == delivering);
  CHECK(after(9min) == delivering);
  CHECK(after(1min) == calling_shutdown);
}

TEST_CASE_FIXTURE(RetirementRig, "only the first SIGTERM drains") {
  SUBCASE("SIGINT") {
    retirement.take_signal(SIGINT, now);
  }
  SUBCASE("the label, and two of SIGTERM") {
    retirement.begin();
    retirement.take_signal(SIGTERM, now);
    CHECK(retirement.stage() == finishing_sessions);
    retirement.take_signal(SIGTERM, now);
  }
  CHECK(retirement.stage() == over);
}

}  // namespace
}  // namespace chicane::test
