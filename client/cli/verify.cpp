#include <algorithm>
#include <atomic>
#include <cstdio>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include <unistd.h>

#include "client/cli/commands.hpp"
#include "client/cli/content_report.hpp"
#include "client/cli/verdict_report.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;

constexpr int max_jobs = 1024;

/// Two ghosts fill a vector. With four, most find a partner in a folder of mixed tracks or cars.
constexpr std::size_t max_ghosts_per_thread = 4;
/// Threads take on extra files only up to this total, which is half of a usual `ulimit -n`.
constexpr std::size_t max_open_ghosts = 512;

struct VerifyOptions {
  std::vector<std::string> paths;
  std::string key;
  ContentOptions content{.track = "", .car = ""};
  std::optional<double> max_seconds;
  int jobs = 0;
  bool json = false;
};

struct Job {
  std::string file;
  std::optional<Error> unreadable;
};

bool looks_like_replay(const fs::path& file) {
  const std::string extension = lower_case(file.extension().string());
  return extension == ".ghost" || extension == ".replay" || is_replay_file(file);
}

/// Links to folders are not followed, so no folder is searched twice.
void add_folder(const fs::path& folder, std::vector<Job>& jobs) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
       entry.increment(error)) {
    entries.push_back(*entry);
  }
  if (error) {
    jobs.push_back({folder.string(), fail("cannot read the folder: {}", error.message())});
  }
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    if (fs::is_directory(entry.symlink_status(error))) {
      add_folder(entry.path(), jobs);
    } else if (looks_like_replay(entry.path())) {
      jobs.push_back({entry.path().string()});
    }
  }
}

std::vector<Job> list_jobs(const std::vector<std::string>& paths) {
  std::vector<Job> jobs;
  for (const std::string& path : paths) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      jobs.push_back({path});
      continue;
    }
    const std::size_t before = jobs.size();
    add_folder(path, jobs);
    if (jobs.size() == before) {
      jobs.push_back({path, fail("the folder holds no ghost or replay")});
    }
  }
  return jobs;
}

/// What `--track` and `--car` name.
std::vector<KnownContent> demanded_content(const ContentOptions& options) {
  std::vector<KnownContent> demanded;
  if (!options.track.empty()) {
    const auto track = require(resolve_track(options));
    const TrackSpec& spec = track->spec();
    demanded.push_back({ContentOrigin::demanded, {ContentKind::track, spec.name, track_id(spec)}});
  }
  if (!options.car.empty()) {
    const auto car = require(resolve_car(options));
    const CarSpec& spec = car->spec();
    demanded.push_back({ContentOrigin::demanded, {ContentKind::car, spec.name, car_id(spec)}});
  }
  return demanded;
}

VerifyPolicy make_policy(const VerifyOptions& options, const std::vector<TrustedServer>& trusted,
                         std::span<const KnownContent> demanded) {
  VerifyPolicy policy = policy_trusting(trusted);
  policy.max_duration_s = options.max_seconds;
  if (!options.key.empty()) {
    policy.signer = require(find_server_key(trusted, options.key), "--key");
  }
  for (const KnownContent& known : demanded) {
    (known.content.kind == ContentKind::track ? policy.track : policy.car) = known.content.id;
  }
  return policy;
}

/// Takes verdicts from several threads, and prints them in the order of the files. On a terminal
/// it keeps a line of progress below them.
class Reporter {
 public:
  Reporter(std::size_t files, bool json, std::span<const TrustedServer> trusted,
           std::span<const KnownContent> demanded)
      : files_(files), json_(json), trusted_(trusted), demanded_(demanded) {}

  void advance(double share_of_a_file) {
    const std::scoped_lock lock(mutex_);
    done_ += share_of_a_file;
    if (on_terminal_) {
      fmt::print(stderr, "\rverifying: {:.0f}%, {} of {} files",
                 100 * done_ / static_cast<double>(files_), printed_ + waiting_.size(), files_);
    }
  }

  void report(std::size_t index, const std::string& file, const Verdict& verdict) {
    const std::vector<Recognition> content =
        verdict.verified() ? recognise_content(verdict.replay->scene, demanded_)
                           : std::vector<Recognition>();
    const std::scoped_lock lock(mutex_);
    warned_ += has_namesake(content) ? 1 : 0;
    unchecked_ += verdict.unchecked ? 1 : 0;
    refused_ += verdict.verified() || verdict.unchecked ? 0 : 1;
    waiting_[index] = json_ ? Report{json_line(verdict_json(file, verdict, content)), stdout}
                            : Report{verdict_text(file, verdict, content, trusted_),
                                     verdict.unchecked ? stderr : stdout};
    clear_progress();
    while (const auto next = waiting_.extract(printed_)) {
      const auto& [text, stream] = next.mapped();
      std::fputs(text.c_str(), stream);
      std::fflush(stream);
      ++printed_;
    }
  }

  Exit finish() const {
    clear_progress();
    if (!json_ && files_ > 1) {
      fmt::print("{} verified{}, {} refused, {} not checked\n", files_ - refused_ - unchecked_,
                 warned_ > 0 ? fmt::format(" ({} with a warning)", warned_) : "", refused_,
                 unchecked_);
    }
    if (refused_ > 0) {
      return Exit::check_failed;
    }
    return unchecked_ > 0 ? Exit::bad_usage : Exit::done;
  }

 private:
  struct Report {
    std::string text;
    std::FILE* stream = nullptr;
  };

  void clear_progress() const {
    if (on_terminal_) {
      fmt::print(stderr, "\r\x1b[K");
    }
  }

  std::size_t files_;
  bool json_;
  std::span<const TrustedServer> trusted_;
  std::span<const KnownContent> demanded_;
  bool on_terminal_ = ::isatty(STDERR_FILENO) != 0;

  std::mutex mutex_;
  std::map<std::size_t, Report> waiting_;
  std::size_t printed_ = 0;
  std::size_t warned_ = 0;
  std::size_t refused_ = 0;
  std::size_t unchecked_ = 0;
  double done_ = 0;
};

VerifyJob open_job(std::size_t index, const Job& job, Reporter& reporter) {
  const auto reported = std::make_shared<double>(0);
  const auto on_progress = [reported, &reporter](double share) {
    reporter.advance(share - std::exchange(*reported, share));
  };
  return {.source = job.unreadable ? *job.unreadable : file_source(job.file),
          .on_progress = on_progress,
          .on_verdict = [index, on_progress, &job, &reporter](const Verdict& verdict) {
            reporter.report(index, job.file, verdict);
            on_progress(1);
          }};
}

/// No thread takes so many that another is left with none.
std::size_t ghosts_per_thread(std::size_t files, std::size_t threads) {
  return std::clamp<std::size_t>(std::min(files, max_open_ghosts) / threads, 1,
                                 max_ghosts_per_thread);
}

Exit run_verify(const VerifyOptions& options) {
  const std::vector<TrustedServer> trusted = require(load_trusted_servers());
  const std::vector<KnownContent> demanded = demanded_content(options.content);
  const VerifyPolicy policy = make_policy(options, trusted, demanded);
  const std::vector<Job> jobs = list_jobs(options.paths);
  Reporter reporter(jobs.size(), options.json, trusted, demanded);
  std::atomic<std::size_t> next = 0;
  const auto next_job = [&]() -> std::optional<VerifyJob> {
    const std::size_t index = next++;
    return index < jobs.size() ? std::optional(open_job(index, jobs[index], reporter))
                               : std::nullopt;
  };
  const std::size_t threads =
      options.jobs > 0 ? options.jobs : std::max(std::thread::hardware_concurrency(), 1U);
  const auto work = [&] {
    verify_together(next_job, policy, ghosts_per_thread(jobs.size(), threads));
  };
  std::vector<std::jthread> helpers;
  while (helpers.size() + 1 < std::min(threads, jobs.size())) {
    helpers.emplace_back(work);
  }
  work();
  helpers.clear();
  return reporter.finish();
}

}  // namespace

void declare_verify(Command command) {
  VerifyOptions& options = set_action(command, run_verify);
  command.example("chicane verify lap.ghost");
  command.example("chicane verify --key league --track Monza.csv --car gt entries/");
  command.required_texts("files", options.paths, "Ghosts, replays, or folders to search for them");
  command.text("--key", options.key,
               "Demands this server's signature: its key, or its name among the trusted");
  command.text("--track", options.content.track,
               "Demands this track: a built-in name, a track file, or a ghost or replay");
  add_track_option_flags(command, options.content.track_options);
  command.text("--car", options.content.car,
               "Demands this car: a built-in name, a car file, or a ghost or replay");
  command.number("--max-seconds", options.max_seconds, 0, to_seconds(time_at(max_race_ticks)),
                 "Leaves a file unchecked if it lasts longer than this");
  command.number("--jobs", options.jobs, 0, max_jobs,
                 "Threads to verify on; 0 is one for each core");
  command.flag("--json", options.json, "Prints one JSON object for each file");
}

}  // namespace chicane
