#include "server/log/logging.hpp"

#include <cerrno>
#include <condition_variable>
#include <cstdlib>
#include <iomanip>
#include <mutex>
#include <thread>

#include <fmt/chrono.h>
#include <fmt/ostream.h>
#include <spdlog/sinks/sink.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_queued_log_bytes = std::size_t{1} << 20U;
/// How long the program's exit waits for a stderr that nobody reads.
constexpr std::chrono::seconds log_flush_limit{2};

std::string log_line(spdlog::log_clock::time_point at, spdlog::level::level_enum level,
                     std::string_view message, bool json) {
  const auto ms = std::chrono::floor<std::chrono::milliseconds>(at.time_since_epoch()).count();
  const std::string time = fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(ms / 1000), ms % 1000);
  const spdlog::string_view_t name = spdlog::level::to_string_view(level);
  const std::string text = printable(message);
  // Once it is printable, a quote and a backslash are all that JSON must escape.
  return json ? fmt::format("{{\"time\":\"{}\",\"level\":\"{}\",\"message\":{}}}\n", time, name,
                            fmt::streamed(std::quoted(text)))
              : fmt::format("{} {} {}\n", time, name, text);
}

/// Not through stdio, whose lock a stuck write would keep from the program's exit.
void write_to_stderr(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(STDERR_FILENO, text.data(), text.size());
    if (written < 0 && errno != EINTR) {
      return;
    }
    text.remove_prefix(written < 0 ? 0 : written);
  }
}

/// spdlog's own queue drops lines without a word, and waits for its thread for ever at exit.
class QueuedSink : public spdlog::sinks::sink {
 public:
  explicit QueuedSink(bool json) : json_(json) {}

  void log(const spdlog::details::log_msg& message) override {
    const std::string line = log_line(message.time, message.level,
                                      {message.payload.data(), message.payload.size()}, json_);
    const std::lock_guard lock(mutex_);
    if (queued_.size() < max_queued_log_bytes) {
      queued_ += line;
    } else {
      ++dropped_;
    }
    changed_.notify_all();
  }

  void flush() override {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, log_flush_limit, [this] { return queued_.empty() && !writing_; });
  }

  void set_pattern(const std::string& /*pattern*/) override {}
  void set_formatter(std::unique_ptr<spdlog::formatter> /*formatter*/) override {}

  [[noreturn]] void write_for_ever() {
    // The live standings are drawn below a terminal's cursor.
    const std::string erase_below =
        isatty(STDOUT_FILENO) == 1 && isatty(STDERR_FILENO) == 1 ? "\033[J" : "";
    while (true) {
      write_to_stderr(erase_below + await_lines());
    }
  }

 private:
  std::string await_lines() {
    std::unique_lock lock(mutex_);
    writing_ = false;
    changed_.notify_all();
    changed_.wait(lock, [this] { return !queued_.empty(); });
    writing_ = true;
    if (const std::size_t dropped = std::exchange(dropped_, 0); dropped > 0) {
      queued_ += log_line(spdlog::log_clock::now(), spdlog::level::warn,
                          fmt::format("{} lines were dropped: stderr is too slow", dropped), json_);
    }
    return std::exchange(queued_, {});
  }

  bool json_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::string queued_;
  std::size_t dropped_ = 0;
  bool writing_ = false;
};

}  // namespace

void set_up_logging(std::string_view level, bool json) {
  const auto sink = std::make_shared<QueuedSink>(json);
  // It may be stuck in a write, so nothing ever waits for its end.
  std::thread([sink] { sink->write_for_ever(); }).detach();
  spdlog::set_default_logger(std::make_shared<spdlog::logger>("chicane", sink));
  spdlog::set_level(spdlog::level::from_str(std::string(level)));
  std::atexit([] { spdlog::default_logger()->flush(); });
}

}  // namespace chicane
