// The rules are those of "Rate Limits" and "Webhook Resource" in Discord's developer documentation.
#include "server/feeds/discord_webhook.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "shared/base/format.hpp"
#include "shared/io/http_client.hpp"
#include "shared/io/url.hpp"
#include "shared/text/text.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_webhook_file_bytes = 4096;
constexpr std::ptrdiff_t max_waiting_messages = 64;  // Of one championship.
/// Later than this, a message is no news.
constexpr std::chrono::hours message_lifetime{1};

constexpr std::chrono::seconds webhook_time_limit{15};
constexpr std::size_t max_webhook_answer_bytes = 256 << 10;
constexpr std::chrono::seconds first_backoff{1};
constexpr int max_backoff_doublings = 8;
/// Keeps an absurd header from overflowing the clock.
constexpr double max_asked_wait_s = 24 * 3600;

/// How soon a message that is held back notices a new URL.
constexpr std::chrono::seconds url_check_interval{1};
constexpr std::chrono::seconds webhook_stop_grace{1};

std::string_view header_in(const Fetched& answer, std::string_view name) {
  const auto found = answer.headers.find(name);
  return found == answer.headers.end() ? std::string_view() : found->second;
}

/// Zero if Discord asks for none. Its waits may have fractions, which `retry_after` would lose.
std::chrono::milliseconds asked_wait(const Fetched& answer) {
  const auto seconds_in = [&](std::string_view name) {
    return std::clamp(parse_number(header_in(answer, name)).value_or(0), 0.0, max_asked_wait_s);
  };
  const bool is_used_up = header_in(answer, "x-ratelimit-remaining") == "0";
  const std::chrono::duration<double> wait(
      std::max(seconds_in("retry-after"), is_used_up ? seconds_in("x-ratelimit-reset-after") : 0));
  return std::chrono::ceil<std::chrono::milliseconds>(wait);
}

/// Without `wait`, Discord answers before it knows whether it has kept the message.
std::string confirming_url(const std::string& url) {
  const std::size_t query = url.find('?');
  if (query == std::string::npos) {
    return url + "?wait=true";
  }
  return url.find("wait=", query) == std::string::npos ? url + "&wait=true" : url;
}

Result<Fetched> execute_webhook(const std::string& url, const std::string& json,
                                const std::stop_token& stop) {
  const std::string target = confirming_url(url);
  Result<Fetched> answer = http_post(target, "application/json", bytes_of(json),
                                     {.max_bytes = max_webhook_answer_bytes,
                                      .time_limit = webhook_time_limit,
                                      .user_agent = "DiscordBot (chicane, " CHICANE_VERSION ")",
                                      .is_cancelled = [&] { return stop.stop_requested(); }});
  if (answer) {
    return answer;
  }
  // The error starts with the URL. libcurl's own words name a host at most, unless they quote it.
  std::string_view cause = answer.error().message;
  cause.remove_prefix(cause.starts_with(target + ": ") ? target.size() + 2 : 0);
  return fail("{}", cause.find("/webhooks/") == std::string_view::npos ? cause : "no answer came");
}

}  // namespace

Result<std::string> load_webhook_url(const std::filesystem::path& file) {
  Result<std::string> url = read_value_file(file, max_webhook_file_bytes);
  CHICANE_TRY(url);
  const std::string base = url->substr(0, url->find('?'));
  const std::optional<HttpUrl> parts = parse_http_url(base);
  const auto fits_url = [](char next) { return next > ' ' && next <= '~' && next != '#'; };
  if (!parts || parts->path.find("/webhooks/") == std::string::npos ||
      !std::ranges::all_of(*url, fits_url)) {
    return fail(
        "{}: it holds no webhook's URL; expected one line such as "
        "https://discord.com/api/webhooks/ID/TOKEN",
        file.string());
  }
  if (parts->scheme != "https" && !is_loopback_url(base)) {
    return fail("{}: the URL is a secret, and http would expose it; expected https", file.string());
  }
  return url;
}

DiscordWebhooks::DiscordWebhooks(UrlOf url_of)
    : url_of_(std::move(url_of)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

DiscordWebhooks::~DiscordWebhooks() {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, webhook_stop_grace, [this] { return waiting_.empty() && !is_sending_; });
  if (const std::size_t left = waiting_.size() + (is_sending_ ? 1 : 0); left > 0) {
    spdlog::warn("stopping with messages that Discord has not taken: {}", left);
  }
}

void DiscordWebhooks::post(const std::string& championship, std::string json) {
  const std::lock_guard lock(mutex_);
  if (std::ranges::count(waiting_, championship, &Message::championship) >= max_waiting_messages) {
    waiting_.erase(std::ranges::find(waiting_, championship, &Message::championship));
    spdlog::warn("{}: too many messages wait for Discord, so the oldest is dropped", championship);
  }
  waiting_.push_back({championship, std::move(json), Clock::now() + message_lifetime});
  has_news_ = true;
  changed_.notify_all();
}

void DiscordWebhooks::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    const Clock::time_point now = Clock::now();
    Clock::time_point look_again = now + url_check_interval;
    std::optional<Delivery> delivery = take_due(now, look_again);
    if (!delivery) {
      has_news_ = false;
      changed_.notify_all();
      changed_.wait_until(lock, stop, look_again, [this] { return has_news_; });
      continue;
    }
    is_sending_ = true;
    lock.unlock();
    const Result<Fetched> answer = execute_webhook(delivery->url, delivery->message.json, stop);
    lock.lock();
    is_sending_ = false;
    if (!stop.stop_requested() && !settles(*delivery, answer)) {
      waiting_.push_front(std::move(delivery->message));
    }
  }
}

/// The oldest that may go now. On the way it drops those that never will, and brings `look_again`
/// forward for those that are held back.
std::optional<DiscordWebhooks::Delivery> DiscordWebhooks::take_due(Clock::time_point now,
                                                                   Clock::time_point& look_again) {
  std::map<std::string, std::string> urls;  // Asked once each, or a reload could change the order.
  for (auto message = waiting_.begin(); message != waiting_.end();) {
    const std::string& championship = message->championship;
    if (!urls.contains(championship)) {
      urls[championship] = url_of_(championship);
    }
    const std::string& url = urls[championship];
    const Endpoint& endpoint = endpoints_[url];
    const Clock::time_point due = std::max(endpoint.not_before, all_not_before_);
    if (url.empty() || endpoint.is_revoked) {
      message = waiting_.erase(message);
    } else if (now > message->expires) {
      spdlog::warn("{}: a message has waited too long for Discord, and is dropped", championship);
      message = waiting_.erase(message);
    } else if (due > now) {
      look_again = std::min(look_again, due);
      ++message;
    } else {
      Delivery delivery{std::move(*message), url};
      waiting_.erase(message);
      return delivery;
    }
  }
  return std::nullopt;
}

/// False if the message must be tried again. An answer's body is never logged: it may quote the
/// URL.
bool DiscordWebhooks::settles(const Delivery& delivery, const Result<Fetched>& answer) {
  const std::string& championship = delivery.message.championship;
  Endpoint& endpoint = endpoints_[delivery.url];
  const int status = answer ? answer->status : 0;
  std::chrono::milliseconds wait = answer ? asked_wait(*answer) : std::chrono::milliseconds();
  const bool may_pass = !answer || status == 408 || status == 429 || status >= 500;
  if (may_pass) {
    if (status != 429 || wait.count() == 0) {
      const int doublings = std::min(endpoint.failures++, max_backoff_doublings);
      wait = std::max<std::chrono::milliseconds>(wait, first_backoff * (1 << doublings));
    }
    spdlog::warn("{}: Discord has not taken a message: {}; trying again in {} s", championship,
                 answer ? fmt::format("it answered {}", status) : answer.error().message,
                 std::chrono::duration<double>(wait).count());
  } else if (status == 401 || status == 403 || status == 404) {
    // Discord blocks an address that keeps sending these.
    endpoint.is_revoked = true;
    spdlog::error(
        "{}: Discord answered {}, so nothing more goes to this webhook. Put a new URL in "
        "discord_webhook_file, and reload",
        championship, status);
  } else if (status >= 300) {
    spdlog::error("{}: Discord refused a message with {}, and it is dropped", championship, status);
  }
  endpoint.failures = may_pass ? endpoint.failures : 0;
  endpoint.not_before = Clock::now() + wait;
  if (status == 429 && !header_in(*answer, "x-ratelimit-global").empty()) {
    all_not_before_ = endpoint.not_before;
  }
  return !may_pass;
}

}  // namespace chicane
