#include "server/app/console.hpp"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <system_error>

#include <poll.h>
#include <spdlog/spdlog.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "server/app/standings_table.hpp"
#include "shared/cli/lap_text.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

constexpr std::chrono::milliseconds terminal_interval{250};
constexpr std::chrono::seconds file_interval{10};
/// How long a server that is stopping waits for whoever reads its stdout.
constexpr std::chrono::seconds reader_limit{2};
constexpr std::size_t max_waiting_bytes = std::size_t{16} << 20U;
/// A blank line, the room's, and the table's own.
constexpr std::size_t heading_lines = 3;
constexpr std::string_view erase_below = "\033[J";

bool is_terminal() {
  return isatty(STDOUT_FILENO) == 1;
}

/// Lines that have scrolled off the top could not be drawn over.
std::size_t lines_that_fit() {
  constexpr std::size_t usual_lines = 24;
  winsize size{};
  const bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0;
  return (known ? size.ws_row : usual_lines) - 1;
}

std::string live_table(const RoomSettings& room, const RoomView& view, std::size_t most_rows) {
  const Tick ticks = std::ranges::max(view.placings, {}, &Placing::ticks).ticks;
  const std::span<const Placing> rows(view.placings);
  const bool has_safety_car = view.progress && view.progress->safety_car != SafetyCar::off;
  return fmt::format(
      "\nStandings at {} in {}: {} on {}{}\n{}", format_time(time_at(ticks)), room.name,
      describe_session(room.mode, view.session), printable(room.tracks[view.track]->spec().name),
      has_safety_car ? ", under the safety car" : "",
      standings_table(rows.first(std::min(rows.size(), most_rows)), room.mode, view.session));
}

}  // namespace

// A reader that has gone away must not stop the racing, nor one that is stuck the program's end.
void Console::put(std::string_view text) {
  while (!text.empty()) {
    pollfd out{.fd = STDOUT_FILENO, .events = POLLOUT};
    if (poll(&out, 1, static_cast<int>(terminal_interval.count())) <= 0) {
      if (Network::now() >= give_up_at_.load()) {
        return;
      }
      continue;
    }
    const ssize_t written =
        ::write(out.fd, text.data(), std::min<std::size_t>(text.size(), PIPE_BUF));
    if (written < 0 && errno != EINTR && errno != EAGAIN) {
      spdlog::error("not printed: {}", std::generic_category().message(errno));
      return;
    }
    text.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

void Console::print(std::string text) {
  if (waiting_bytes_ > max_waiting_bytes) {
    spdlog::error("not printed: nobody reads stdout");
    return;
  }
  waiting_bytes_ += text.size();
  texts_.put(std::move(text));
}

void Console::close() {
  give_up_at_ = Network::now() + reader_limit;
  closed_ = true;
  texts_.put({});
}

void Console::write(const std::vector<std::string>& texts) {
  for (const std::string& text : texts) {
    put(std::exchange(has_drawn_, false) ? std::string(erase_below) + text : text);
    waiting_bytes_ -= text.size();
  }
}

void Console::show_live(const RoomRegistry& rooms) {
  const std::shared_ptr<const RoomList> list = rooms.get();
  const std::size_t count = list->rooms.size();
  std::size_t lines_left = is_terminal() ? lines_that_fit() : count * max_roster_lines;
  const std::size_t share =
      std::max(lines_left / std::max<std::size_t>(count, 1), heading_lines + 1);
  std::string text;
  for (std::size_t room = 0; room < count && lines_left >= share; ++room) {
    if (const auto status = list->rooms[room].status->get(); !status->view.placings.empty()) {
      text += live_table(status->definition->settings, status->view, share - heading_lines);
      lines_left -= share;
    }
  }
  if (is_terminal() && !text.empty()) {
    // Wrapping is off meanwhile, so that each row takes one line.
    text = fmt::format("{}\033[?7l{}\033[?7h\033[{}F", erase_below, text,
                       std::ranges::count(text, '\n'));
    has_drawn_ = true;
  }
  put(text);
}

void Console::run(const RoomRegistry* live) {
  const Instant interval = is_terminal() ? Instant(terminal_interval) : file_interval;
  Instant show_at = Network::now() + interval;
  while (!closed_) {
    write(texts_.take_by(show_at));
    if (Network::now() >= show_at) {
      show_at = Network::now() + interval;
      if (live != nullptr) {
        show_live(*live);
      }
    }
  }
}

}  // namespace chicane
