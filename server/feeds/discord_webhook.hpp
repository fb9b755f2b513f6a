// Delivers messages to Discord's webhooks, at the pace that Discord asks for. Whoever has a
// webhook's URL can post with it, so no error and no log line holds one.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "shared/base/result.hpp"

namespace chicane {

struct Fetched;

/// From a file that holds it alone.
Result<std::string> load_webhook_url(const std::filesystem::path& file);

/// It has a thread of its own. Any thread may call it, and none waits for the network.
class DiscordWebhooks {
 public:
  /// Gives a championship's URL, or an empty one. It is asked before each try, so what is waiting
  /// follows a change of the config.
  using UrlOf = std::function<std::string(const std::string& championship)>;

  explicit DiscordWebhooks(UrlOf url_of);
  /// What is waiting gets a moment to go out.
  ~DiscordWebhooks();

  bool has_webhook(const std::string& championship) const { return !url_of_(championship).empty(); }

  /// A championship's messages keep their order. If too many wait, its oldest is dropped.
  void post(const std::string& championship, std::string json);

 private:
  using Clock = std::chrono::steady_clock;

  struct Message {
    std::string championship;
    std::string json;
    Clock::time_point expires;
  };

  /// What is known of one URL.
  struct Endpoint {
    Clock::time_point not_before;
    int failures = 0;  // In a row.
    bool is_revoked = false;
  };

  struct Delivery {
    Message message;
    std::string url;
  };

  void run(const std::stop_token& stop);
  std::optional<Delivery> take_due(Clock::time_point now, Clock::time_point& look_again);
  bool settles(const Delivery& delivery, const Result<Fetched>& answer);

  UrlOf url_of_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Message> waiting_;
  bool has_news_ = false;
  bool is_sending_ = false;
  std::map<std::string, Endpoint> endpoints_;
  Clock::time_point all_not_before_;
  std::jthread thread_;
};

}  // namespace chicane
