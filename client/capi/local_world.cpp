#include "client/capi/local_world.hpp"

#include <utility>

#include "client/capi/actions.hpp"
#include "shared/base/random.hpp"

namespace chicane {
namespace {

/// No car goes half a lap in so many ticks.
constexpr std::uint32_t order_ticks = 4;

bool asks_reset(const Frame& frame) {
  for (const Input& input : frame.inputs) {
    if (input.holds(Button::reset)) {
      return true;
    }
  }
  return false;
}

}  // namespace

LocalWorld::LocalWorld(std::shared_ptr<const LocalScene> scene)
    : scene_(std::move(scene)),
      episode_(*plan_episode(*scene_, {})),
      heat_(*Heat::start_episode(scene_->venue, episode_, Hashing::off)),
      marshal_(world().scene),
      frame_(empty_frame(world())) {
  const Status started = restart({});
  CHICANE_ASSERT(started);
}

Status LocalWorld::restart(EpisodeStart start) {
  Result<Episode> episode = plan_episode(*scene_, start);
  CHICANE_TRY(episode);
  episode_ = *std::move(episode);
  if (world().scene.track == scene_->venue.track) {
    heat_.restart(episode_);
  } else {
    // A snapshot has brought another scene's copy, which would share no lanes in a batch.
    heat_ = *Heat::start_episode(scene_->venue, episode_, Hashing::off);
  }
  marshal_.restart();
  due_events_.clear();
  order_.restart(world(), episode_);
  learners_.assign(scene_->learners, {});
  opponents_.clear();
  Random seeds(start.seed);
  for (std::uint32_t seat = scene_->learners; seat < scene_->seats(); ++seat) {
    opponents_.emplace_back(scene_->plans[scene_->model_in(seat)], seat, seeds.next(),
                            scene_->skill);
  }
  record_.start = std::move(start);
  record_.inputs.clear();
  record_.removals.clear();
  steps_ = 0;
  first_event_tick_.reset();
  return {};
}

void LocalWorld::restore(const LocalWorld& snapshot) {
  std::shared_ptr<const LocalScene> own = scene_;
  *this = snapshot;
  scene_ = std::move(own);
}

Status LocalWorld::drive_again(const EpisodeRecord& record,
                               const std::function<void(const Frame&)>& on_tick) {
  CHICANE_TRY(restart(record.start));
  auto removal = record.removals.begin();
  for (std::size_t first = 0;; first += learners_.size()) {
    for (; removal != record.removals.end() && removal->after_steps == steps_; ++removal) {
      remove(removal->learner);
    }
    if (first == record.inputs.size()) {
      return {};
    }
    for (std::uint32_t learner = 0; learner < learners_.size(); ++learner) {
      hold_input(learner, record.inputs[first + learner]);
    }
    begin_step(record.inputs[first].ticks);
    for (std::uint16_t tick = 0; tick < record.inputs[first].ticks; ++tick) {
      advance();
      if (on_tick) {
        on_tick(frame_);
      }
    }
  }
}

void LocalWorld::hold(const chicane_action* actions, std::uint32_t ticks) {
  for (std::uint32_t learner = 0; learner < learners_.size(); ++learner) {
    const Input input = input_of(scene_->layout.read(actions, learner), world());
    hold_input(learner, {input, static_cast<std::uint16_t>(ticks)});
  }
  begin_step(ticks);
}

void LocalWorld::begin_step(std::uint32_t ticks) {
  ++steps_;
  ticks_left_ = ticks;
  frame_changes_ = !opponents_.empty() || heat_.has_race() || scene_->endurance ||
                   !frame_.events.empty() || !due_events_.empty() || asks_reset(frame_);
}

void LocalWorld::hold_input(std::uint32_t learner, const HeldInput& held) {
  frame_.inputs[learner] = learners_[learner].last ? Input() : held.input;
  // A snapshot may bring a record that a shorter limit has ended.
  const bool is_whole = record_.inputs.size() == steps_ * learners_.size() + learner;
  if (is_whole && heat_.tick() < episode_.world.start_tick + scene_->record_limit_ticks) {
    record_.inputs.push_back({frame_.inputs[learner], held.ticks});
  }
}

void LocalWorld::advance() {
  const WorldFrame next = begin_tick();
  step(*next.world, *next.frame);
  end_tick();
}

WorldFrame LocalWorld::begin_tick() {
  if (frame_changes_) {
    prepare_frame();
  }
  return heat_.begin_tick(frame_);
}

[[gnu::noinline]] void LocalWorld::prepare_frame() {
  if (heat_.tick() % ticks_per_decision == 0) {
    for (std::size_t i = 0; i < opponents_.size(); ++i) {
      frame_.inputs[learners_.size() + i] = opponents_[i].drive(heat_);
    }
  }
  frame_.events.clear();
  if (!heat_.has_race()) {
    marshal_.reset_at_once(world(), frame_);
  }
  if (!due_events_.empty()) {
    frame_.events.insert(frame_.events.end(), due_events_.begin(), due_events_.end());
    due_events_.clear();
  }
  if (!frame_.events.empty() && !first_event_tick_) {
    first_event_tick_ = heat_.tick();
  }
}

void LocalWorld::end_tick() {
  heat_.end_tick(frame_);
  --ticks_left_;
  if (frame_changes_ || ticks_left_ % order_ticks == 0) {
    order_.observe(world());
  }
  const CarState* car = world().state.cars.data();
  for (Learner& learner : learners_) {
    if (!learner.last) {
      learner.conduct.observe(world(), *car);
    }
    ++car;
  }
  if (!frame_changes_) {
    return;
  }
  if (heat_.has_race()) {
    call_marshal();
  } else if (scene_->endurance) {
    remove_dry_learners();
  }
}

Status LocalWorld::check_fit(const LocalWorld& snapshot) const {
  return scene_ == snapshot.scene_ ? Status()
                                   : chicane::check_fit(*scene_, snapshot.scene_->traits);
}

Status LocalWorld::check_recorded() const {
  if (record_.inputs.size() != steps_ * learners_.size()) {
    return fail("the episode has lasted {:.1f} s, which is beyond `record_limit_s`",
                race_time_s(world()));
  }
  return {};
}

}  // namespace chicane
