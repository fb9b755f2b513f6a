#include "shared/tools/lab/wall_search.hpp"

#include <limits>

#include "shared/tools/lab/optimiser.hpp"
#include "shared/tools/lab/walled_corner.hpp"

namespace chicane::lab {
namespace {

/// A corner has two good ways round, which a search seldom crosses between. These starts are
/// rounded from longer searches, so that a short one compares the two at their best.
struct CornerStudy {
  WalledCorner corner;
  CornerPlan by_the_apex;
  CornerPlan by_the_wall;
};

constexpr CornerStudy on_asphalt{
    .corner = {"gt", Surface::asphalt, 40, 80, 50},
    .by_the_apex = {54.6F,
                    {34.4F, 27.5F, 22.1F, 20, 32.3F, 35.4F},
                    {-3.9F, 2.2F, 5.9F, 4.7F, 3.4F, 4.7F, 4.6F, -0.7F, -3.7F}},
    .by_the_wall = {46.6F,
                    {34.3F, 28.7F, 26.1F, 23.9F, 32.4F, 35.9F},
                    {-3.9F, -3.2F, -0.3F, -1.6F, -0.2F, 4.1F, 5, 0.3F, -3.6F}}};

constexpr CornerStudy on_gravel{
    .corner = {"rally", Surface::gravel, 25, 100, 40},
    .by_the_apex = {92,
                    {20.4F, 15.9F, 12.5F, 10.2F, 17.7F, 21.8F},
                    {-3.9F, -0.1F, 3.7F, 4.6F, 2.8F, 5, 3.3F, -1.5F, -2.9F}},
    .by_the_wall = {53.3F,
                    {26, 14, 14.1F, 16.1F, 20.5F, 24.2F},
                    {-4.6F, -4.8F, -4.8F, -2.8F, -1.2F, 4.2F, 3.9F, -1.4F, -2.8F}}};

/// The braking point lies far beyond the finish, so the driver never lifts.
constexpr CornerPlan flat_out{.braking_m = -1e6F};

constexpr std::size_t plan_dimensions = 1 + flat_out.speeds_mps.size() + flat_out.offsets_m.size();

/// The optimiser's first steps, in metres of offset: short from a good start, and long from a
/// guess.
constexpr float fine_step_m = 0.05F;
constexpr float coarse_step_m = 2;

/// The factors make a step in each number matter about as much.
CornerPlan varied(CornerPlan plan, std::span<const float> point, float step_m) {
  auto change = point.begin();
  plan.braking_m += 6 * step_m * *change++;
  for (float& speed_mps : plan.speeds_mps) {
    speed_mps += 2 * step_m * *change++;
  }
  for (float& offset_m : plan.offsets_m) {
    offset_m += step_m * *change++;
  }
  return plan;
}

float time_alone(const CornerRun& run) {
  return run.time_s;
}

/// A harder touch costs more, which shows the search the way off the wall.
float time_and_touches(const CornerRun& run) {
  constexpr float touch_s = 0.1F;
  constexpr float knock_s_per_mps = 1;
  return run.time_s + (run.touched ? touch_s + knock_s_per_mps * run.knocked_mps : 0);
}

/// The fastest run with a touch and the fastest without, over all the searches of one corner.
class CornerRecords {
 public:
  struct Record {
    CornerPlan plan;
    CornerRun run{.time_s = std::numeric_limits<float>::infinity()};
  };

  CornerRecords(const WalledCorner& corner, const WallSearchEffort& effort)
      : driver_(corner, DamageMode::off),
        search_{plan_dimensions, effort.generations, effort.seed} {}

  void search_from(const CornerPlan& start, float step_m, float (*cost_of)(const CornerRun&)) {
    minimise(
        [&](std::span<const float> point) { return cost_of(drive(varied(start, point, step_m))); },
        search_);
  }

  const Record& clean() const { return clean_; }
  const Record& touching() const { return touching_; }
  std::uint32_t runs_off_the_road() const { return runs_off_the_road_; }

 private:
  CornerRun drive(const CornerPlan& plan) {
    const CornerRun run = driver_.drive(plan);
    Record& record = run.touched ? touching_ : clean_;
    if (run.time_s < record.run.time_s) {
      record = {plan, run};
    }
    runs_off_the_road_ += run.left_road ? 1 : 0;
    return run;
  }

  CornerDriver driver_;
  Search search_;
  Record clean_;
  Record touching_;
  std::uint32_t runs_off_the_road_ = 0;
};

CornerRecords records_of(const CornerStudy& study, const WallSearchEffort& effort) {
  CornerRecords records(study.corner, effort);
  records.search_from(study.by_the_apex, fine_step_m, time_and_touches);
  records.search_from(study.by_the_wall, fine_step_m, time_alone);
  return records;
}

}  // namespace

void search_walls(Report& report, const WallSearchEffort& effort) {
  const CornerRecords asphalt = records_of(on_asphalt, effort);
  CornerRecords riding(on_asphalt.corner, effort);
  riding.search_from(flat_out, coarse_step_m, time_alone);
  const float asphalt_s = asphalt.clean().run.time_s;
  report.at_least("wall_riding.best_time_over_braking",
                  min(riding.touching().run.time_s, riding.clean().run.time_s) / asphalt_s, 1.05);
  report.between("wall_on_asphalt.time_over_clean", asphalt.touching().run.time_s / asphalt_s,
                 0.995, 1.005);

  // The wall pays here, which is why the leaderboard ranks laps that touch one below clean ones.
  const CornerRecords gravel = records_of(on_gravel, effort);
  const CornerRun& clean = gravel.clean().run;
  for (const auto& [name, damage] : {std::pair{"off", DamageMode::off},
                                     {"visual", DamageMode::visual},
                                     {"full", DamageMode::full}}) {
    const CornerRun run = CornerDriver(on_gravel.corner, damage).drive(gravel.touching().plan);
    report.between(fmt::format("wall_on_gravel.damage_{}.time_over_clean", name),
                   run.time_s / clean.time_s, 0.97, 0.99);
  }
  // Or else the gain might be lost again beyond the finish.
  report.at_least("wall_on_gravel.final_speed_over_clean",
                  gravel.touching().run.final_mps / clean.final_mps, 1);
  report.exactly(
      "wall_search.runs_off_the_road",
      asphalt.runs_off_the_road() + riding.runs_off_the_road() + gravel.runs_off_the_road(), 0);
}

}  // namespace chicane::lab
