#include "client/web/wasm/incident_feed.hpp"

#include <algorithm>

#include "client/web/wasm/bridge.hpp"

namespace chicane {
namespace {

void reply_time(const Playback& playback, Microseconds time_us) {
  reply::seconds("timeS", time_us - time_at(playback.replay().scene.settings.start_tick));
}

void reply_occasion(const Playback& playback, std::string_view kind, const Occasion& at) {
  reply::text("kind", kind);
  reply::number("entry", at.entry);
  reply_time(playback, at.time_us);
}

void reply_service(const LoggedStop& stop) {
  const auto service = reply::object("service");
  reply::seconds("standingS", stop.standing_us);
  reply::number("fuelKg", stop.fuel_kg);
  reply::flag("repaired", stop.repaired);
  if (stop.tyres != Compound::none) {
    reply::text("tyres", name_of(stop.tyres));
  }
}

}  // namespace

void IncidentFeed::reply_contacts(const Playback& playback) {
  const std::vector<LoggedContact>& contacts = playback.log().contacts;
  for (std::uint32_t number = 0; number < contacts.size(); ++number) {
    const LoggedContact& contact = contacts[number];
    if (number < closings_mps_.size() && closings_mps_[number] >= contact.closing_mps) {
      continue;
    }
    closings_mps_.resize(std::max<std::size_t>(closings_mps_.size(), number + 1));
    closings_mps_[number] = contact.closing_mps;
    const auto object = reply::object();
    reply_occasion(playback, contact.other ? "contact" : "barrier", contact.at);
    reply::number("contact", number);
    reply::number("closingMps", contact.closing_mps);
    if (contact.other) {
      reply::number("other", *contact.other);
    }
  }
}

void IncidentFeed::reply_endurance(const Playback& playback) {
  const SessionLog& log = playback.log();
  for (; stops_ < log.stops.size(); ++stops_) {
    const LoggedStop& stop = log.stops[stops_];
    const auto object = reply::object();
    reply_occasion(playback, name_of(stop.kind), stop.at);
    if (stop.kind == StopKind::stop) {
      reply_service(stop);
    }
  }
  for (; safety_cars_ < log.safety_cars.size(); ++safety_cars_) {
    const LoggedSafetyCar& period = log.safety_cars[safety_cars_];
    const auto object = reply::object();
    reply::text("kind", "safety_car");
    reply_time(playback, period.time_us);
    if (period.entry) {
      reply::number("entry", *period.entry);
    }
  }
}

void IncidentFeed::reply(const Playback& playback) {
  const SessionLog& log = playback.log();
  const auto list = reply::list("incidents");
  reply_contacts(playback);
  reply_endurance(playback);
  for (; penalties_ < log.penalties.size(); ++penalties_) {
    const LoggedPenalty& penalty = log.penalties[penalties_];
    const auto object = reply::object();
    reply_occasion(playback, "penalty", penalty.at);
    reply::text("cause", name_of(penalty.cause));
    if (!is_drive_through(penalty.cause)) {
      reply::seconds("penaltyS", penalty.penalty_us);
    }
  }
  for (; incidents_ < log.incidents.size(); ++incidents_) {
    const LoggedIncident& incident = log.incidents[incidents_];
    const auto object = reply::object();
    reply_occasion(playback, name_of(incident.kind), incident.at);
  }
  for (; resumes_ < playback.resumes().size(); ++resumes_) {
    const auto object = reply::object();
    reply::text("kind", "resume");
    reply_time(playback, time_at(playback.resumes()[resumes_].tick));
  }
}

}  // namespace chicane
