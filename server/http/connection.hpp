// One HTTP connection: its requests are read and answered in turn, until it ends or is upgraded.
#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "server/http/request_filter.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}  // namespace boost::asio

namespace chicane {

/// Brings work to the HTTP thread from any other. With no context attached, it drops the work.
class HttpExecutor {
 public:
  void attach(boost::asio::io_context* context);
  void post(std::function<void()> work);

 private:
  std::mutex mutex_;
  boost::asio::io_context* context_ = nullptr;
};

/// What the connections share. It outlives them.
struct ConnectionContext {
  RequestFilter filter;
  UpgradeSink upgrades;
  bool stopping = false;
  /// A copy is held for each request that is being answered, and for each polite refusal.
  Permit answering = std::make_shared<int>();
  Permit refusing = std::make_shared<int>();
  std::shared_ptr<HttpExecutor> executor = std::make_shared<HttpExecutor>();
};

void serve_connection(ConnectionContext& shared, boost::asio::io_context& context,
                      NativeSocket accepted, const Address& peer);

}  // namespace chicane
